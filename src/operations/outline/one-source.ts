// Gives each chosen client the project's rules and skills from one source, by the means that it has.

import { posix } from 'node:path';
import { INSTALLABLE_HOSTS, isInstallable } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { relativeLink } from '../../lib/markdown/links.ts';
import { isTitle, parseTree } from '../../lib/markdown/tree.ts';
import { andList, orList, plural } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { isLocalName } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import { globsOfScope } from '../../rules/grounding/globs.ts';
import { placementSteps } from '../../rules/outline/destination.ts';
import { type Drift, driftBetween, isImport, sideBySide } from '../../rules/outline/drift.ts';
import { planMoves } from '../../rules/outline/move.ts';
import { fileOutline, fileOutlines, type OutlineSection } from '../../rules/outline/sections.ts';
import { isMainFile } from '../../rules/relations/rule-copies.ts';
import { fileNamed } from '../../rules/review/sections.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { POINTED_FORMAT, rulesShape } from '../../stores/project/formats.ts';
import { type ContainerFile, containerAt, type Machine } from '../../stores/store.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { withTexts } from '../context/reach.ts';
import { type Remedy, remedyFor } from '../context/silencing.ts';
import { machineAfter } from '../context/targets.ts';
import { askAlways, askInApp } from '../questions.ts';
import { skillLinksFor } from '../skills/links.ts';
import { arrivalOf, describeEffects, effectsOn, readersInUse } from './arrival.ts';
import { type Draft, draftOn } from './draft.ts';
import { assertShared } from './moves.ts';

/** The one file that nearly every client reads, and the only one that Codex does. */
const SHARED_FILE = 'AGENTS.md';
const COLUMN_WIDTH = 34;

const ownRulesOf = ({ rules }: OutlineSection): Lesson[] => rules.filter((rule) => !isImport(rule));
const folderOf = ({ rules }: OutlineSection): string => rules[0]?.loading?.folder ?? '';

/** The team's instruction files that have rules and that some client loads, the longest first. */
const sharedFilesOf = (snapshot: Snapshot): OutlineSection[] =>
  fileOutlines(snapshot)
    .filter((file) =>
      ownRulesOf(file).some(({ scope, loading }) => scope === 'team' && loading?.readers.length),
    )
    .filter(({ path }) => !isLocalName(path))
    // A document has its pointer already, which every client can follow.
    .filter(({ path }) => snapshot.layout.discovery.files.get(path)?.format !== POINTED_FORMAT)
    .sort((a, b) => b.tokens - a.tokens);

/** Empties one file into the source: what the source says too is dropped, and the rest moves. */
function emptyingOf(
  { snapshot, actor }: Caller,
  file: OutlineSection,
  { source, onlyOurs, shared }: Drift,
  { files, machine }: Draft,
): Remedy {
  const container = containerAt(snapshot, file.path) as ContainerFile;
  const splicer = rulesShape.splicerOf(container);
  const move = { path: file.path, rules: onlyOurs, sections: [file], to: { path: source } };
  const what = [
    ...(onlyOurs.length > 0 ? [`move ${plural(onlyOurs.length, 'rule')} to ${source}`] : []),
    ...(shared.length > 0 ? [`drop ${plural(shared.length, 'rule')} that ${source} has too`] : []),
  ];
  const steps = [
    ...(onlyOurs.length > 0 ? planMoves(snapshot, [move], files, actor).steps : []),
    ...shared.map(({ lines = [0, 0] }) => splicer.cut(lines, null).step),
  ];
  const rest = parseTree(
    machineAfter(machine, normalizeSteps(steps)).read(`${machine.root}/${file.path}`) ?? '',
  ).nodes;
  // A title with nothing under it says nothing.
  const isEmptied = rest.length === 1 && rest.every(isTitle);
  const emptying = fileStep(file.path, container.file, utf8(''));
  return {
    steps: isEmptied ? [emptying, ...steps.filter(({ path }) => path !== file.path)] : steps,
    preview: `${file.path}: ${what.join(', and ')}`,
    imports: [],
  };
}

/** Makes one source of the main files of a folder, and has the hosts load it. `drifts` say how they differed. */
function unite(
  caller: Caller,
  draft: Draft,
  folder: string,
  files: readonly OutlineSection[],
  hosts: readonly Host[],
) {
  const { snapshot } = caller;
  const { machine } = draft;
  const loads = (host: Host, on: Machine, path: string) =>
    host.load(on, posix.join(on.root, folder)).has(`${on.root}/${path}`);
  const canBeTold = (host: Host) =>
    isInstallable(host) && (host.moreFiles === 'import' || (host.moreFiles && folder === ''));
  const [only] = files.length === 1 ? files : [];
  const source =
    only && hosts.every((host) => loads(host, machine, only.path) || canBeTold(host))
      ? only.path
      : fileNamed(snapshot, posix.join(folder, SHARED_FILE));
  const others = files.filter(({ path }) => path !== source);
  const known = [...(fileOutline(snapshot, source)?.rules ?? [])];
  const drifts = others.map((file) => {
    const drift = driftBetween(file.path, ownRulesOf(file), source, known);
    const hadRules = known.length > 0;
    known.push(...drift.onlyOurs);
    draft.add(emptyingOf(caller, file, drift, draft));
    return hadRules ? drift : { ...drift, rows: [] };
  });
  // Whoever got one of the emptied files must get the source in its place.
  for (const host of INSTALLABLE_HOSTS.filter(canBeTold)) {
    const emptied = others.find(({ path }) => loads(host, machine, path))?.path;
    // Some clients pass over an empty file, but would not once someone has written into it again.
    const refilled = new Map(
      others.map(({ path }) => [path, `${draft.after().read(`${machine.root}/${path}`)}\n.`]),
    );
    if ((!emptied && !hosts.includes(host)) || loads(host, withTexts(draft.after(), refilled), source))
      continue;
    const remedy = remedyFor(
      machine.root,
      host,
      [source],
      draft.steps(),
      emptied ?? posix.join(folder, host.instructionFile),
    );
    if (remedy) draft.add(remedy);
  }
  return {
    folder,
    source,
    drifts: drifts.filter(({ rows, onlyOurs }) => rows.length > 0 && onlyOurs.length > 0),
  };
}

/** Adds to the file `path` one line for each rule file that a host cannot load, as most have no scoped rules, and some no imports. */
function pointToRuleFiles(
  draft: Draft,
  path: string,
  ruleFiles: readonly OutlineSection[],
  hosts: readonly Host[],
): void {
  const after = cachedMachine(draft.after());
  const missed = ruleFiles.filter((file) =>
    hosts.some(
      (host) =>
        !arrivalOf(host, after, file.path) && !host.load(after, after.root).text().includes(`[${file.path}]`),
    ),
  );
  if (missed.length === 0) return;
  const lines = missed.map((file) => {
    const globs = globsOfScope(file.rules[0]?.loading?.globs ?? '');
    const when =
      globs.length > 0
        ? `Before you work on ${orList(globs.map((glob) => `\`${glob}\``))}`
        : 'Before any task';
    return `- ${when}, read [${file.path}](${relativeLink(path, file.path)}), unless you have it already.`;
  });
  draft.add({
    steps: placementSteps(
      { path },
      draft.files.read(path),
      `## More rules\n\n${lines.join('\n')}`,
      '\n',
      false,
    ),
    preview: `${path}: point to ${plural(missed.length, 'rule file')} that not every client loads`,
    imports: [],
  });
  for (const host of hosts.filter(isInstallable)) {
    const remedy =
      !arrivalOf(host, draft.after(), path) && remedyFor(after.root, host, [path], draft.steps());
    if (remedy) draft.add(remedy);
  }
}

/** What these hosts still do not get after the plan. */
function shortfallsOf(hosts: readonly Host[], after: Machine): string[] {
  return hosts.flatMap((host) => {
    const loaded = host.load(after, after.root);
    return loaded
      .passedOver()
      .filter(({ isCut }) => isCut)
      .map(
        ({ path, cause }) =>
          `${host.label} does not get all of ${loaded.shown(path)}: it ${cause}. \`assay context slim\` makes it shorter.`,
      );
  });
}

export async function shareWithHosts(
  caller: Caller,
  hosts: readonly Host[],
): Promise<Change & { preview: string[] }> {
  const { workspace, snapshot } = caller;
  const generated = [...snapshot.layout.discovery.files.values()].find(
    ({ format }) => format.generator,
  )?.format;
  if (generated)
    throw new Refusal(
      `${generated.who} writes this project's instruction files. Name the client in its settings, and run \`${generated.generator}\`.`,
    );
  const machine = cachedMachine(machineAt(workspace.root));
  const draft = draftOn(machine);
  const files = sharedFilesOf(snapshot);
  if (files.length === 0 && !snapshot.lessons.some(({ skill, scope }) => skill && scope === 'team'))
    throw new Refusal(
      'The project has no rules or skills to share. What git ignores is yours alone, and is left as it is.',
    );
  const mainFiles = groupsOf(
    files.filter(({ path }) => isMainFile(path)),
    folderOf,
  );
  const sources = [...mainFiles].map(([folder, main]) => unite(caller, draft, folder, main, hosts));
  const top = sources.find(({ folder }) => folder === '')?.source ?? fileNamed(snapshot, SHARED_FILE);
  const ruleFiles = files.filter((file) => folderOf(file) === '' && !isMainFile(file.path));
  pointToRuleFiles(draft, top, ruleFiles, hosts);
  const skills = skillLinksFor(snapshot, machine, hosts);
  for (const piece of skills.links) draft.add(piece);
  await assertShared(
    workspace.root,
    [...mainFiles.values()].flatMap((main, at) =>
      main.map(({ path }) => ({ path, to: { path: sources[at]?.source ?? path } })),
    ),
  );
  const labels = andList(hosts.map(({ label }) => label));
  const plan: Plan = {
    role: 'decision',
    action: 'reach',
    summary: `Gave ${labels} the project's rules and skills from one source`,
    subjects: [],
    imports: draft.pieces.flatMap(({ imports }) => imports),
    sources: files.map(({ text }) => text),
    steps: normalizeSteps(draft.steps()),
  };
  const preview = [
    ...draft.pieces.map((piece) => piece.preview),
    '',
    ...describeEffects(
      effectsOn(
        [...new Set([...hosts, ...files.flatMap(({ path }) => readersInUse(snapshot, machine, path))])],
        machine,
        plan,
      ),
    ),
  ];
  const differences = sources
    .flatMap(({ drifts }) => drifts)
    .flatMap((drift) => [
      `${drift.path} and ${drift.source} have drifted apart. The one source will hold both sides.`,
      '',
      ...sideBySide(drift, COLUMN_WIDTH),
      '',
    ]);
  const cut = shortfallsOf(hosts, draft.after());
  const warnings = [...cut, ...skills.leftOut];
  const questions = [
    ...askAlways('copies', [...cut, ...differences]),
    ...askInApp('preview', [...preview, ...skills.leftOut]),
  ];
  const otherwise =
    warnings.length > 0
      ? `There is nothing more that ${labels} can be given.`
      : `${labels} ${hosts.length > 1 ? 'get' : 'gets'} all of it already.`;
  return { ...changeIfAny(caller, plan, otherwise, { questions, warnings }), preview };
}
