// Removes a secret from everything that assay reads or stores.

import { resolve } from 'node:path';
import { diffLines } from 'diff';
import { Refusal } from '../../lib/base/errors.ts';
import { redactorFor, secretContexts } from '../../lib/text/redaction.ts';
import { secretsIn } from '../../lib/text/secrets.ts';
import { firstFew, indented, plural, quote } from '../../lib/text/words.ts';
import { AGENT_FILES, LEARN_FILE, stemOf } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Plan, type Step } from '../../model/plan/plan.ts';
import { readableTextOf } from '../../rules/alerts/readable-text.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { textsInFile } from '../../snapshot/step-texts.ts';
import { isStaged, searchHistory, worktreeFilesContaining } from '../../workspace/git/secret-search.ts';
import { filesInStore, scrubOwnFiles, type Trace, tracesIn } from '../../workspace/project/traces.ts';
import { exists } from '../../workspace/system/disk.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { askAlways } from '../questions.ts';

const MIN_LENGTH = 6;

/** The strings to search git for: each secret's first line, plain and JSON-escaped. */
function needlesFor(secrets: readonly string[], lesson: string): string[] {
  const lines = secrets.flatMap((secret) =>
    secretContexts(secret, lesson).map(
      ({ lead, trail }) => (lead + secret + trail).trim().split(/[\r\n]/, 1)[0] ?? '',
    ),
  );
  return [...new Set(lines.flatMap((line) => [line, JSON.stringify(line).slice(1, -1)]))];
}

function adviceOn(root: string, needles: readonly string[], paths: readonly string[]): string[] {
  const listed = (names: readonly string[]) => firstFew(names, 5, String).join(', ');
  const { commits, gap } = searchHistory(root, needles);
  const others = worktreeFilesContaining(root, needles).filter((path) => !paths.includes(path));
  return [
    commits.length > 0 && `Git's history has it, in ${listed(commits)}. assay does not rewrite history.`,
    gap ? `Git's history ${gap}` : commits.length === 0 && "In this clone, git's history does not have it.",
    isStaged(root, needles) && "Git's index has it until you stage these changes.",
    others.length > 0 && `It also stands in ${listed(others)}, which this does not change.`,
    paths.includes(LEARN_FILE) && 'If this record was sent to Paperclip, delete its document there.',
    'Rotate it: agents may have read it.',
  ].filter((line) => line !== false);
}

/** Shortens a long line to the text around each redaction. */
const aroundChanges = (line: string): string =>
  line.length <= 120 ? line : (line.match(/.{0,40}\[?redacted\]?.{0,30}/g) ?? [line]).join(' … ');

/** The file's name, and each changed line after redaction. */
function previewOf({ newPath, path, before, after }: Trace): string[] {
  let number = 0;
  const changed = diffLines(before.text, after.text).flatMap(({ value, added, removed }) => {
    const lines = removed ? [] : value.replace(/\r?\n$/, '').split(/\r?\n/);
    const numbered = lines.map((line) => `${++number}: ${aroundChanges(line.trim())}`);
    return added ? numbered : [];
  });
  return [newPath === path ? path : `${newPath} (renamed)`, ...indented(changed)];
}

function stepsFor(root: string, traces: readonly Trace[]): Step[] {
  const taken = new Set<string>();
  return traces.flatMap(({ path, newPath, before, after }) => {
    if (newPath === path) return fileStep(path, before, after);
    if (exists(resolve(root, newPath)) || taken.has(newPath))
      throw new Refusal(
        `A file that is named after the secret would become ${newPath}, which is taken. Rename one of them first.`,
      );
    taken.add(newPath);
    return [fileStep(newPath, null, after), fileStep(path, before, null)];
  });
}

/** Plans removing an item's secrets from all files. `named` are secrets that assay does not detect. */
export async function redact(
  caller: Caller,
  item: Knowledge,
  named: readonly string[] = [],
): Promise<Change & { preview: string[] }> {
  const { workspace } = caller;
  const { root } = workspace;
  const snapshot = await caller.read(...ALL_AREAS);
  // The file can contain more than the item's text, such as a test run's output.
  const texts = [
    readableTextOf(item),
    ...(item.kind === 'lesson' && item.part ? [] : textsInFile(item.path, item.file.text)),
  ];
  const secrets = [...new Set([...texts.flatMap(secretsIn), ...named])];
  if (secrets.length === 0)
    throw new Refusal(`No secret was found in ${item.id}. Name it with --file F, one on each line.`);
  if (named.some(({ length }) => length < MIN_LENGTH))
    throw new Refusal(
      `A secret of under ${MIN_LENGTH} characters would be taken out of other words too. Give more of it.`,
    );

  const { entries, lessons, proposals, containers } = snapshot;
  const files = [
    ...[...entries, ...snapshot.batches, ...lessons, ...proposals, ...containers].map(({ path }) => path),
    ...AGENT_FILES,
    ...filesInStore(root),
  ];
  const lesson = texts.join('\n\n');
  const redactor = redactorFor(secrets, lesson, {
    texts: [...entries, ...lessons].map(({ body }) => body),
    stems: new Set([...files, ...entries.flatMap(({ original }) => original?.path ?? [])].map(stemOf)),
  });
  const traces = tracesIn(root, files, redactor);
  if (traces.length === 0) throw new Refusal('No file holds that secret. Check how it is spelled.');

  const paths = traces.map(({ path }) => path);
  const title = redactor(item.title);
  const plan: Plan = {
    role: 'decision',
    action: 'redact',
    summary: `Redacted ${plural(secrets.length, 'secret')} of ${quote(title)} in ${plural(paths.length, 'file')}, for good`,
    subjects: [{ id: redactor(item.id), title }],
    steps: normalizeSteps(stepsFor(root, traces)),
  };
  const preview = traces.flatMap(previewOf);
  const advice = adviceOn(root, needlesFor(secrets, lesson), paths);
  const change = changeOf(caller, plan, {
    questions: askAlways('preview', [
      'This cannot be undone. It takes the secret out of your journals and caches, and changes these lines:',
      ...indented(preview),
      ...advice,
    ]),
    warnings: ['This cannot be undone.', ...advice],
    first: () => scrubOwnFiles(workspace, redactor, paths),
  });
  return { ...change, preview };
}
