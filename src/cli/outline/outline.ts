import { HOSTS, hostsNamed } from '../../hosts/all.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, plural } from '../../lib/text/words.ts';
import { describeEffects } from '../../operations/outline/arrival.ts';
import { findSection, findSelection, moveRules } from '../../operations/outline/moves.ts';
import { shareWithHosts } from '../../operations/outline/one-source.ts';
import { describeMove, findSlimming, slim } from '../../operations/outline/slimming.ts';
import {
  fileOutlines,
  flattened,
  mostCostlyFirst,
  type OutlineSection,
  titleOf,
} from '../../rules/outline/sections.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function showOutline(
  invocation: Invocation,
  name: string | undefined,
  { sort }: { sort?: string },
): Promise<Report> {
  const snapshot = await invocation.read('library');
  const named = name === undefined ? undefined : findSection(invocation, name);
  if (name !== undefined && !named)
    throw new Refusal(`${name} is no instruction file or section. \`assay library outline\` shows them all.`);
  const ordered = (sections: readonly OutlineSection[]) =>
    sort === 'cost' ? sections.toSorted(mostCostlyFirst) : [...sections];
  const rows = ordered(named ? [named] : fileOutlines(snapshot)).flatMap((top) =>
    flattened(top, ({ children }) => ordered(children)),
  );
  const all = rows.map(({ section }) => section);
  return {
    warnings: problemWarnings(invocation.workspace.problems()),
    json: () => ({
      files: all.flatMap(({ heading, path, tokens, rules }) =>
        heading ? [] : { path, tokens, rules: rules.length },
      ),
      sections: all.flatMap(({ id, path, heading, lines: [line, end], tokens, rules }) =>
        heading
          ? {
              id,
              path,
              heading: heading.name,
              level: heading.node.level,
              line,
              end_line: end,
              tokens,
              rules: rules.length,
            }
          : [],
      ),
    }),
    text: () =>
      rows.length > 0
        ? [
            '  Tokens   Rules',
            ...rows.map(({ section, depth }) =>
              visibleLine(
                `${count(section.tokens).padStart(8)}${count(section.rules.length).padStart(8)}  ${'  '.repeat(depth)}${titleOf(section)}`,
              ),
            ),
          ]
        : ['There is no instruction file. `assay add TEXT --into AGENTS.md` starts one.'],
  };
}

interface MoveOptions {
  to: string;
  glob?: string[];
  description?: string;
  heading?: string;
}

export async function move(
  invocation: Invocation,
  names: string[],
  { to, glob, description, heading }: MoveOptions,
): Promise<Report> {
  const selection = await findSelection(invocation, names);
  const { effects, pointer, preview, ...change } = await moveRules(invocation, selection, {
    path: to,
    globs: glob,
    description,
    heading,
  });
  const report = await commitAndReport(invocation, change);
  return {
    ...report,
    json: () => ({ ...report.json(), clients: effects, pointer: pointer ?? null }),
    text: () => [...report.text(), ...preview.map(visibleLine)],
  };
}

export async function slimContext(
  invocation: Invocation,
  { host: name, apply }: { host?: string; apply?: boolean },
): Promise<Report> {
  await invocation
    .read('pool', 'library', 'constraints')
    .then(() => invocation.checkAgainstCode({ isThorough: true }));
  const slimming = await findSlimming(invocation, hostsNamed(HOSTS, name ? [name] : [])[0]);
  const { host, moves } = slimming;
  const { effects, tokens, ...change } = slim(invocation, slimming);
  const outcome = apply ? await commitAndReport(invocation, change) : undefined;
  const plan = [
    ...table(moves.map((each) => [`−${count(each.tokens)}`.padStart(8), each.id, describeMove(each)])).map(
      (line) => line.trimEnd(),
    ),
    '',
    ...describeEffects(effects),
    '',
    ...(outcome?.text() ?? [
      `\`assay context slim --apply\` makes ${moves.length > 1 ? 'these moves' : 'this move'}. Nothing is deleted or reworded.`,
    ]),
  ];
  return {
    warnings: outcome?.warnings,
    json: () => ({
      ...outcome?.json(),
      host: host.name,
      moves: moves.map(({ id, to, tokens, rules, pointer }) => ({
        id,
        to: to.path,
        tokens,
        globs: to.globs ?? [],
        ids: rules.map((rule) => rule.id),
        pointer: pointer ?? null,
      })),
      tokens,
      clients: effects,
    }),
    text: () =>
      moves.length > 0
        ? plan
        : [
            `${host.label} starts with about ${plural(tokens.before, 'token')}, and no section could load later.`,
          ],
  };
}

export async function reach(invocation: Invocation, names: string[]): Promise<Report> {
  await invocation.read('pool', 'library', 'constraints').then(() => invocation.checkAgainstCode());
  const { preview, ...change } = await shareWithHosts(invocation, hostsNamed(HOSTS, names));
  const report = await commitAndReport(invocation, change);
  return {
    ...report,
    text: () => [...report.text(), ...(change.isNeedless ? [] : preview.map(visibleLine))],
  };
}
