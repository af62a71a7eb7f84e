// Takes a secret out of everything that assay reads or keeps.

import { Refusal } from '../../lib/base/errors.ts';
import { redacted } from '../../lib/text/redaction.ts';
import { firstFew, indented, plural, quote } from '../../lib/text/words.ts';
import { AGENT_FILES, LEARN_FILE } from '../../model/paths.ts';
import { fileStep, type Plan } from '../../model/plan/plan.ts';
import { secretsOf } from '../../rules/flags/flags.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { commitsHolding, scrubOwnFiles, tracesIn } from '../../workspace/project/traces.ts';
import { whyNotInGit } from '../../workspace/system/git.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { askedOfAll } from '../questions.ts';

const SHORTEST = 6;

function adviceOn(root: string, secrets: readonly string[], paths: readonly string[]): string[] {
  const commits = commitsHolding(root, secrets);
  const history = commits?.length
    ? `Git's history has it, in ${firstFew(commits, 5, String).join(', ')}. assay does not rewrite history.`
    : commits && "Git's history does not have it.";
  return [
    history || `Git's history was not searched, as ${whyNotInGit(root) ?? 'git failed.'}`,
    ...(paths.includes(LEARN_FILE)
      ? ['If this record was sent to Paperclip, delete its document there.']
      : []),
    'Rotate it: agents may have read it.',
  ];
}

/** `named` are secrets that assay does not recognise by itself. */
export async function redact(
  caller: Caller,
  item: Knowledge,
  named: readonly string[] = [],
): Promise<Change> {
  const { workspace } = caller;
  const { root } = workspace;
  const snapshot = await caller.read(...ALL_AREAS);
  const secrets = [...secretsOf(item), ...named];
  if (secrets.length === 0)
    throw new Refusal(`No secret was found in ${item.id}. Name it with --file F, one on each line.`);
  if (named.some(({ length }) => length < SHORTEST))
    throw new Refusal(
      `A secret of under ${SHORTEST} characters would be taken out of other words too. Give more of it.`,
    );
  const read = [...snapshot.entries, ...snapshot.lessons, ...snapshot.proposals, ...snapshot.listings].map(
    ({ path }) => path,
  );
  const traces = tracesIn(root, [...read, ...AGENT_FILES], secrets);
  if (traces.length === 0) throw new Refusal('No file holds that secret. Check how it is spelled.');
  const paths = traces.map(({ path }) => path);
  const title = redacted(item.title, secrets);
  const plan: Plan = {
    role: 'decision',
    action: 'redact',
    summary: `Redacted ${plural(secrets.length, 'secret')} of ${quote(title)} in ${plural(paths.length, 'file')}, for good`,
    subjects: [{ id: item.id, title }],
    steps: traces.map(({ path, before, after }) => fileStep(path, before, after)),
  };
  const advice = adviceOn(root, secrets, paths);
  return changeOf(caller, plan, {
    questions: askedOfAll('preview', [
      'This cannot be undone. It takes the secret out of your journal and caches, and of:',
      ...indented(firstFew(paths, 20, String)),
      ...advice,
    ]),
    warnings: ['This cannot be undone.', ...advice],
    first: () => scrubOwnFiles(workspace, secrets, paths),
  });
}
