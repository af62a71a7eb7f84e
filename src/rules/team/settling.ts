// Resolves a merge, file by file. No text is lost: in doubt, both versions are kept and marked for a person.

import { Unreadable } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { utf8, withText } from '../../lib/formats/encoding.ts';
import { parseJson } from '../../lib/formats/json.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import type { TreeNode } from '../../lib/markdown/tree.ts';
import { versionsOf } from '../../lib/merge/conflict-markers.ts';
import { parseConfigJson } from '../../model/config-file.ts';
import type { ChainEvent } from '../../model/lessons/chain.ts';
import { marksFile, parseMarksFile } from '../../model/lessons/mark.ts';
import {
  CONFIG,
  CONSTRAINT_INDEX,
  companionPath,
  findingPath,
  isFindingPath,
  LEARN_FILE,
  MARK_KINDS,
  MARKS,
  POOL,
  parseEntryPath,
  v1MarksPath,
} from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Step } from '../../model/plan/plan.ts';
import { parseFile, placeAt } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { snapshotAfter } from '../upkeep/simulation.ts';
import { settleEntry, versionsIn } from './entry-versions.ts';
import { settleMarkList, settleRecords, settleSettings } from './record-lists.ts';
import { settleLines, settleRules, settleWholeFile } from './texts.ts';
import type { Settled, Unmerged } from './unmerged.ts';

const isPoolFile = ({ path }: Unmerged) => path.startsWith(`${POOL}/`) && parseEntryPath(path) !== null;

function settleJson(snapshot: Snapshot, unmerged: Unmerged, sides: [string, string]): Settled {
  const { path, base } = unmerged;
  const values = [base, ...sides].map((text) =>
    text ? (path === CONFIG ? parseConfigJson(text) : parseJson(text)) : undefined,
  );
  if (path === CONSTRAINT_INDEX || path === LEARN_FILE) return settleRecords(snapshot, unmerged, values);
  if (MARK_KINDS.some((kind) => path === v1MarksPath(kind))) return settleMarkList(values);
  if (path === CONFIG) return settleSettings(values);
  // The same proposal from two agents, or the loop's state.
  const declined = values.findLastIndex((value) => isObject(value) && value.declined);
  return { text: sides[Math.max(0, declined - 1)] as string };
}

function settlerFor({ layout }: Snapshot, path: string, ours: string): typeof settleLines {
  const { lessons: [lesson] = [], container } = parseFile(layout, path, utf8(ours));
  if (lesson ? !lesson.part : isFindingPath(path)) return settleWholeFile;
  if (!placeAt(layout, path) && !path.endsWith('.jsonl'))
    throw new Unreadable('is not a file that assay reads. Settle it by hand.');
  if (path.endsWith('.json')) return settleJson;
  if (path.endsWith('.sh')) return () => ({ text: ours });
  return container && !path.endsWith('.jsonl') ? settleRules : settleLines;
}

function settleFile(snapshot: Snapshot, unmerged: Unmerged, meanings: Map<string, TreeNode[]>): Step[] {
  const { path, file } = unmerged;
  const versions = versionsOf(file.text);
  const sides: [string, string] = [versions[0] ?? '', versions.at(-1) ?? ''];
  if (versions.length > 2) throw new Unreadable('holds a conflict within a conflict. Settle it by hand.');
  if (path.startsWith(`${MARKS}/`))
    return [
      fileStep(path, file, null),
      ...versions
        .map((text) => marksFile(parseMarksFile(path, utf8(text))))
        .map((mark) => fileStep(mark.path, null, mark.file)),
    ];
  const { text, steps = [], meant } = settlerFor(snapshot, path, sides[0])(snapshot, unmerged, sides);
  if (meant) meanings.set(path, meant);
  return [fileStep(path, file, withText(file, text)), ...steps];
}

/** Copies each constraint's status from the merged index into its finding and companion files. */
function syncWithIndex(snapshot: Snapshot, steps: Step[]): Step[] {
  const indexSteps = steps.filter(({ path }) => path === CONSTRAINT_INDEX);
  const { constraints } = snapshotAfter(snapshot, indexSteps);
  return steps.map((step) => {
    const { status } =
      constraints.find(({ id }) => step.path === findingPath(id) || step.path === companionPath(id)) ?? {};
    if (!status || step.kind !== 'file' || !step.after) return step;
    const text = step.after.text.replace(
      /^(status: *"?|# Lifecycle: )(?:draft|active|retired)/m,
      `$1${status}`,
    );
    return { ...step, after: withText(step.after, text) };
  });
}

/** Resolves the unmerged files, and entries that are in two folders. `refusals` says why a file was left unchanged. */
export function settleMerge(snapshot: Snapshot, files: readonly Unmerged[], chain: readonly ChainEvent[]) {
  const refusals: string[] = [];
  const meant = new Map<string, TreeNode[]>();
  function attempt<T>({ path }: Unmerged, settle: () => T[]): T[] {
    try {
      return settle();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      refusals.push(`${path} was left as it is, as it ${error.message}`);
      return [];
    }
  }
  const sides = files
    .filter(isPoolFile)
    .flatMap((from) => attempt(from, () => versionsIn(from)).map((entry) => ({ entry, from })));
  const shadowed = snapshot.shadowed.filter(
    ({ newerVersion, scope }) => newerVersion === null && scope === 'team',
  );
  const ids = new Set([...sides.map(({ entry }) => entry.id), ...shadowed.map(({ id }) => id)]);
  const intact = [...snapshot.entries, ...shadowed].filter(({ id }) => ids.has(id));
  const steps = [
    ...[...new Set(sides.map(({ from }) => from)), ...intact].map(({ path, file }) =>
      fileStep(path, file, null),
    ),
    ...[...groupsOf([...sides.map(({ entry }) => entry), ...intact], ({ id }) => id)].flatMap(
      ([id, versions]) =>
        settleEntry(snapshot, versions, chain, sides.find(({ entry }) => entry.id === id)?.from.authors),
    ),
    ...files
      .filter((each) => !isPoolFile(each))
      .flatMap((each) => attempt(each, () => settleFile(snapshot, each, meant))),
  ];
  return {
    steps: syncWithIndex(snapshot, normalizeSteps(steps)),
    count: files.length - refusals.length + shadowed.length,
    refusals,
    meant,
  };
}
