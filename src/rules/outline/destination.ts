// What kind of place a path is for moved rules, and the steps that put a text there.

import { isAbsolute } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import type { RuleFiles } from '../../hosts/host.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { headingNamed } from '../../lib/markdown/headings.ts';
import { assertNothingOpen } from '../../lib/markdown/parse.ts';
import {
  isListed,
  keyOf,
  lastWithin,
  parseTree,
  shapeOf,
  sourceUnder,
  type TreeNode,
} from '../../lib/markdown/tree.ts';
import { dividerGap } from '../../lib/markdown/tree-text.ts';
import { RULES_STORE, SKILLS_STORE } from '../../model/lessons/lesson.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { fileStep, type Step } from '../../model/plan/plan.ts';
import { placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Addition } from '../../stores/markdown/splicer.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { defaultNameOf, isSkillFile } from '../../stores/skills/store.ts';
import { endOfOwnRules, endOfSections, headingLine, instructionFileNamed } from '../review/insertion.ts';
import { withHeadingLevel } from './fragment.ts';

export interface Destination {
  path: string;
  /** For a scoped rule file: the files for which it loads. */
  globs?: readonly string[];
  /** For a skill, a pointer or a Cursor rule: when an agent should read it. */
  description?: string;
  /** The heading to go under, in the place of those that the rules stand under now. */
  heading?: string;
}

/** `instructions` is a file that is loaded whole, at the top or in a folder. */
export type DestinationKind = 'scoped' | 'instructions' | 'skill' | 'document';

const SKILL_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;
const MAX_DESCRIPTION = 1024;

function scopingOf(path: string): RuleFiles['scoping'] {
  const files = HOSTS.flatMap(({ ruleFiles }) => ruleFiles);
  return files.find(({ folder, scoping }) => scoping && `/${path}`.includes(`/${folder}/`))?.scoping;
}

/** Refuses a path that rules cannot go to. */
export function kindOfDestination(snapshot: Snapshot, { path, globs = [] }: Destination): DestinationKind {
  const store = placeFor(snapshot, path)?.store?.name;
  const scoping = scopingOf(path);
  if (isAbsolute(path) || /(?:^|\/)(?:\.\.|\.git|node_modules)\//.test(path))
    throw new Refusal(`${path} is not among the project's files. Give a path within the repository.`);
  if (scoping && !path.endsWith(scoping.extension))
    throw new Refusal(`No agent would load ${path}. Give it a name that ends in ${scoping.extension}.`);
  if (globs.length > 0 && !scoping)
    throw new Refusal(
      `${path} cannot be limited to globs. Leave --glob out, or give a file such as .claude/rules/NAME.md.`,
    );
  if (store === RULES_STORE)
    return instructionFileNamed(snapshot, path) && scoping ? 'scoped' : 'instructions';
  if (isSkillFile(path)) {
    if (SKILL_NAME.test(defaultNameOf(path))) return 'skill';
    throw new Refusal(
      "A skill's folder is named with up to 64 lower-case letters, digits and single hyphens, as in .claude/skills/release-steps/SKILL.md.",
    );
  }
  const isOurs = path.startsWith(`${AGENTS_FOLDER}/`) && !path.startsWith(`${AGENTS_FOLDER}/skills/`);
  if (!path.endsWith('.md') || isOurs || store !== undefined)
    throw new Refusal(
      `${path} is ${store === SKILLS_STORE ? 'a command or subagent' : 'no place for rules'}. Give a rule file, an instruction file, FOLDER/skills/NAME/SKILL.md, or a Markdown document such as docs/NAME.md.`,
    );
  return 'document';
}

function frontMatterOf({ path, globs = [], description = '' }: Destination): string {
  const about = description.replace(/\s+/g, ' ').trim();
  if (about.length > MAX_DESCRIPTION)
    throw new Refusal(`The description is over ${MAX_DESCRIPTION} characters. Shorten it.`);
  const fields = isSkillFile(path)
    ? [`name: ${defaultNameOf(path)}`, `description: ${JSON.stringify(about)}`]
    : (scopingOf(path)?.fieldsFor(globs, about) ?? []);
  return fields.length > 0 ? `---\n${fields.join('\n')}\n---\n\n` : '';
}

const additionOf = (text: string): Addition => {
  const [{ kind, level }] = parseTree(text).nodes as [TreeNode];
  return { text, kind, level };
};

type Placed = [parent: TreeNode, at: number, addition: Addition];

/** Rules go after the section's own. Bullets join a list of bullets, and steps join no other procedure. */
function placeRules(parent: TreeNode, text: string, eol: string): Placed {
  const [at, addition] = [endOfOwnRules(parent), additionOf(text)];
  const sibling = parent.children[at - 1];
  if (sibling?.kind !== addition.kind || !isListed(sibling)) return [parent, at, addition];
  const gap = sibling.kind === 'item' ? eol : dividerGap(eol);
  return [parent, at, { ...addition, gaps: [gap, eol + eol], beside: [shapeOf(lastWithin(sibling)), '?'] }];
}

/** Places nodes in a file that exists. A section that the file has too is joined, and any other goes after its others. */
function placeUnder(parent: TreeNode, nodes: readonly TreeNode[], eol: string): Placed[] {
  const counterpartOf = (node: TreeNode) =>
    [parent, ...parent.children].find((other) => other.kind === 'heading' && keyOf(other) === keyOf(node));
  const headings = nodes.filter(({ kind }) => kind === 'heading');
  const rules = sourceUnder(nodes.filter(({ kind }) => kind !== 'heading'));
  const sections = sourceUnder(headings.filter((node) => !counterpartOf(node)));
  const level =
    parent.children.findLast(({ kind }) => kind === 'heading')?.level ?? Math.max(2, parent.level + 1);
  const placed: Placed[] = rules ? [placeRules(parent, rules, eol)] : [];
  if (sections) placed.push([parent, parent.children.length, additionOf(withHeadingLevel(sections, level))]);
  for (const node of headings) {
    const counterpart = counterpartOf(node);
    if (counterpart) placed.push(...placeUnder(counterpart, node.children, eol));
  }
  return placed;
}

/** Plans putting a text into the destination. `file` is its present content, and `eol` the line ending for a new one. */
export function placementSteps(
  destination: Destination,
  file: Content | null,
  text: string,
  eol: string,
  isSameFile: boolean,
): Step[] {
  const { path, heading = '' } = destination;
  const tree = parseTree(file?.text ?? '');
  const section = heading ? headingNamed(tree, path, heading)?.node : undefined;
  const whole = heading && !section ? `${headingLine(1, heading)}\n\n${withHeadingLevel(text, 2)}` : text;
  if (file) {
    assertNothingOpen(path, file.text);
    const splicer = rulesShape.splicerOf({ store: RULES_STORE, path, file });
    return placeUnder(
      section ?? endOfSections(tree).parent,
      parseTree(whole).root.children,
      tree.endings[0] ?? eol,
    ).map(([parent, at, addition]) => splicer.insert(parent, at, [addition], { isMoved: isSameFile }));
  }
  const level = parseTree(whole).root.children.filter(({ kind }) => kind !== 'aside').length === 1 ? 1 : 2;
  const source = `${frontMatterOf(destination)}${withHeadingLevel(whole, level)}\n`;
  return [fileStep(path, null, utf8(source.replace(/\r\n|\n/g, eol)))];
}
