import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import {
  type CheckRunOptions,
  enforceConstraints,
  tryConstraint,
} from '../../operations/constraints/checks.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { sourcePathOf } from '../../rules/constraints/sources.ts';
import { checkWarnings, describeDetector, describeScope } from '../../rules/detectors/detector.ts';
import { commandRunBy } from '../../rules/detectors/detector-kinds.ts';
import type { Violation } from '../../rules/detectors/enforcement.ts';
import { waiverFor } from '../../rules/detectors/exemptions.ts';
import { replayLines } from '../../rules/detectors/replay.ts';
import { trialLines } from '../../rules/detectors/trial.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { gitPrefix } from '../../workspace/git/queries.ts';
import type { FileChoice } from '../../workspace/project/targets.ts';
import { annotation } from '../shared/annotations.ts';
import { agrees } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';
import { breakJson } from './suggestions.ts';

const withRunOptions = <T>(
  invocation: Invocation,
  run: (running: CheckRunOptions) => Promise<T>,
): Promise<T> =>
  withProgress((watching) =>
    run({
      ...watching,
      isDryRun: invocation.options.dryRun,
      agrees: (consent) => agrees(invocation, consent),
    }),
  );

const violationJson = (snapshot: Snapshot, { check, ...violation }: Violation<Constraint>) => ({
  id: check.id,
  title: check.title,
  ...violation,
  source: sourcePathOf(snapshot, check),
});

export async function check(
  invocation: Invocation,
  files: string[],
  { format, ...choice }: FileChoice & { issueType?: string; format?: string },
): Promise<Report> {
  const result = await withRunOptions(invocation, (how) =>
    enforceConstraints(invocation, { ...choice, files }, how),
  );
  const { problems, skipped, waived } = result;
  const violations = result.violations.map((each) => violationJson(invocation.snapshot, each));
  const prefix = format === 'github' ? gitPrefix(invocation.workspace.root) : '';
  const text = () =>
    format === 'github'
      ? [
          ...violations.map(({ id, title, path, line, message, source }) =>
            annotation({ file: path && prefix + path, line, title }, `${message} [${id}, from ${source}]`),
          ),
          ...problems.map(({ path, message }) => annotation({ file: prefix + path }, message)),
        ]
      : violations
          .flatMap(({ id, path, line, message, text: offending, source }) => [
            `${[path, line].filter(Boolean).join(':') || 'command'}: ${message}`,
            ...(offending ? [`    ${offending}`] : []),
            `    ${id}${source && `, from ${source}`}`,
          ])
          .map(visibleLine);
  const failure = [
    violations.length > 0 && plural(violations.length, 'violation'),
    problems.length > 0 && `${plural(problems.length, 'problem')} with the constraints`,
  ]
    .filter(Boolean)
    .join(', and ');
  const onLine = violations.find(({ line }) => line !== null);
  const waiverHint = onLine
    ? ` For an exception, write \`${waiverFor(onLine.id)}\` in a comment on its line.`
    : '';
  const passed =
    result.active === 0
      ? 'No constraint is active.'
      : `No violations of ${plural(result.enforced, 'constraint')}, with ${count(result.filesInScope)} of ${plural(result.files, 'file')} in scope${waived.length > 0 ? `; ${count(waived.length)} waived` : ''}.`;
  return {
    json: () => ({
      violations,
      waived: waived.map((each) => violationJson(invocation.snapshot, each)),
      constraints: result.enforced,
      files: result.files,
      skipped,
      problems: problems.map(problemJson),
    }),
    text: () => (failure ? text() : [passed]),
    warnings: [
      ...problems.map(({ path, message }) => `${path} ${message}`),
      ...skipped.slice(0, 5).map(({ path, reason }) => `${path} was not searched: ${reason}`),
      ...(skipped.length > 5
        ? [`${count(skipped.length - 5)} more were not searched; --json lists them.`]
        : []),
    ],
    failure: failure ? `${failure}.${waiverHint}` : undefined,
  };
}

const MAX_CASES = 40;

/** Tries a constraint without enforcing it, so violations do not fail the command. */
export async function test(
  invocation: Invocation,
  name: string,
  { commits }: { commits?: number },
): Promise<Report> {
  const [constraint] = (await findItems(invocation, 'constraint', [name])) as [Constraint];
  const snapshot = await invocation.readConversations();
  const trial = await withRunOptions(invocation, (how) =>
    tryConstraint(invocation, constraint, commits, how),
  );
  const { today, history, replay } = trial;
  const [failure] = today.violations;
  const heading = `${describeDetector(constraint.detector)} ${describeScope(constraint)}`;
  const lines = commandRunBy(constraint)
    ? [
        `Today: ${failure ? joinParts([failure.message, failure.text]) : 'it passes'}`,
        `No history: ${history}`,
      ]
    : [...trialLines(constraint, trial, MAX_CASES), ...replayLines(replay, MAX_CASES, invocation.actor.now)];
  const asJson = (violations: Violation[]) =>
    violations.map((violation) => violationJson(snapshot, { ...violation, check: constraint }));
  return {
    json: () => ({
      id: constraint.id,
      violations: asJson(today.violations),
      old: asJson(today.old),
      waived: asJson(today.waived),
      history: typeof history === 'string' ? null : history,
      no_history: typeof history === 'string' ? history : null,
      conversations: replay?.conversations ?? 0,
      broken: replay?.breaks.length ?? null,
      breaks: replay?.breaks.map(breakJson) ?? [],
    }),
    text: () =>
      [heading, ...(lines.length > 0 ? lines : ['There is no conversation to try it on.'])].map(visibleLine),
    warnings: checkWarnings(constraint),
  };
}
