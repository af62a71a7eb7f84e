import { type Problem, problem, Refusal } from '../../lib/base/errors.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { CONSTRAINT_INDEX, CONSTRAINTS, POOL } from '../../model/paths.ts';
import {
  describeDetector,
  describeScope,
  detectorFaults,
  globCautions,
} from '../../rules/constraints/detector.ts';
import { commandRunBy } from '../../rules/constraints/detector-kinds.ts';
import { appliesToIssue, enforce, type Violation } from '../../rules/constraints/enforcement.ts';
import { sourcePathOf } from '../../rules/constraints/sources.ts';
import { type Trial, trialLines } from '../../rules/constraints/trial.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type FileChoice, runTrial, targetsFor } from '../../workspace/project/targets.ts';
import { runCommand } from '../../workspace/system/command-runner.ts';
import { git } from '../../workspace/system/git.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { mayRun } from '../shared/consent.ts';
import { progressOnStderr } from '../shared/interaction.ts';
import { type Invocation, load } from '../shared/invocation.ts';
import { findItems } from '../shared/item-lookup.ts';
import { problemJson } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const isCommand = (constraint: Constraint) => commandRunBy(constraint) !== undefined;
const commandOf = (constraint: Constraint) => commandRunBy(constraint) ?? '';

/** Runs each distinct command once. */
async function runCommands(
  invocation: Invocation,
  constraints: readonly Constraint[],
): Promise<{ violations: Violation<Constraint>[]; problems: Problem[] }> {
  const { root, snapshot } = invocation.workspace;
  const [violations, problems]: [Violation<Constraint>[], Problem[]] = [[], []];
  for (const command of new Set(constraints.map(commandOf))) {
    const own = constraints.filter((constraint) => commandOf(constraint) === command);
    if (invocation.options.dryRun || !(await mayRun(invocation, 'The check', [command]))) {
      const why = invocation.options.dryRun
        ? 'a dry run runs no command'
        : `\`${command}\` needs your agreement. Run \`assay constraint check\` in a terminal to agree once, or add --trust-commands`;
      problems.push(...own.map(({ id }) => problem(CONSTRAINT_INDEX, `"${id}" was not checked: ${why}.`)));
      continue;
    }
    const progress = progressOnStderr();
    const result = await runCommand(command.split(/\s+/), {
      cwd: root,
      timeoutSeconds: snapshot.config.verify.timeout_seconds,
      onLine: (line) => progress.onProgress({ label: `${command} · ${line}`, done: 0, total: 1 }),
    }).finally(progress.clear);
    if (result.end === 'passed') continue;
    const outcome = `\`${command}\` ${result.end === 'not started' ? 'could not start' : result.end}`;
    violations.push(
      ...own.map((check) => ({
        check,
        path: null,
        line: null,
        text: result.lastLine,
        message: check.detector?.message ? `${check.detector.message} (${outcome})` : outcome,
      })),
    );
  }
  return { violations, problems };
}

const escaped = (text: string, special = /[%\r\n]/g) =>
  visible(text).replace(special, (character) => encodeURIComponent(character));

function annotation(properties: Record<string, string | number | null>, message: string): string {
  const given = Object.entries(properties).flatMap(([key, value]) =>
    value === null ? [] : `${key}=${escaped(String(value), /[%\r\n:,]/g)}`,
  );
  return `::error ${given.join(',')}::${escaped(message)}`;
}

const violationJson =
  (snapshot: Snapshot) =>
  ({ check, ...violation }: Violation<Constraint>) => ({
    id: check.id,
    title: check.title,
    ...violation,
    source: sourcePathOf(snapshot, check),
  });

export async function check(
  invocation: Invocation,
  files: string[],
  { issueType, format, ...selection }: FileChoice & { issueType?: string; format?: string },
): Promise<Report> {
  const { workspace } = invocation;
  await load(invocation, 'constraints');
  const { constraints, faults } = workspace.snapshot;
  const active = constraints.filter(
    (constraint) => constraint.status === 'active' && appliesToIssue(constraint, issueType),
  );
  const sound = active.filter((constraint) => detectorFaults(constraint).length === 0);
  const targets = targetsFor(workspace.root, { ...selection, files });
  const progress = progressOnStderr();
  const found = await runJob(enforce(sound, targets), progress).finally(progress.clear);
  const ran = await runCommands(invocation, sound.filter(isCommand));
  const problems = [
    ...[...faults].flatMap(([path, own]) =>
      path === CONSTRAINT_INDEX || path === CONSTRAINTS ? own.map((fault) => problem(path, fault)) : [],
    ),
    ...active
      .filter((constraint) => !sound.includes(constraint))
      .map((constraint) =>
        problem(
          CONSTRAINT_INDEX,
          `"${constraint.id}" was not checked: ${detectorFaults(constraint).join('; ')}. Correct it, or retire it.`,
        ),
      ),
    ...ran.problems,
  ];
  const all = [...found.violations, ...ran.violations];
  // A lesson that was an entry at the time of drafting has moved since.
  if (all.some((violation) => sourcePathOf(workspace.snapshot, violation.check).startsWith(POOL)))
    await workspace.load(['library']);
  const violations = all.map(violationJson(workspace.snapshot));
  const prefix = format === 'github' ? (git(workspace.root, 'rev-parse', '--show-prefix') ?? '') : '';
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
  const passed =
    active.length === 0
      ? 'No constraint is active.'
      : `No violations of ${plural(sound.length, 'constraint')}, with ${count(found.files)} of ${plural(targets.paths.length, 'file')} in scope.`;
  return {
    json: () => ({
      violations,
      constraints: sound.length,
      files: targets.paths.length,
      skipped: found.skipped,
      problems: problems.map(problemJson),
    }),
    text: () => (failure ? text() : [passed]),
    warnings: [
      ...problems.map(({ path, message }) => `${path} ${message}`),
      ...found.skipped.slice(0, 5).map(({ path, reason }) => `${path} was not searched: ${reason}`),
      ...(found.skipped.length > 5
        ? [`${count(found.skipped.length - 5)} more were not searched; --json lists them.`]
        : []),
    ],
    failure: failure ? `${failure}.` : undefined,
  };
}

const MOST_CASES = 40;

/** Trying is not enforcing, so hits are no failure. */
export async function test(
  invocation: Invocation,
  name: string,
  { commits }: { commits?: number },
): Promise<Report> {
  const [constraint] = (await findItems(invocation, 'constraint', [name])) as [Constraint];
  const { root, snapshot } = invocation.workspace;
  const faults = detectorFaults(constraint);
  if (faults.length > 0)
    throw new Refusal(
      `${constraint.id} cannot be tried: ${faults.join('; ')}. Correct it with \`assay constraint edit\`.`,
    );
  const heading = `${describeDetector(constraint.detector)} ${describeScope(constraint)}`;
  const report = (violations: Violation[], history: Trial['history'], lines: string[]): Report => ({
    json: () => ({
      id: constraint.id,
      violations: violations.map((violation) => violationJson(snapshot)({ ...violation, check: constraint })),
      history: typeof history === 'string' ? null : history,
      no_history: typeof history === 'string' ? history : null,
    }),
    text: () => [heading, ...lines].map(visibleLine),
    warnings: globCautions(constraint),
  });
  if (isCommand(constraint)) {
    const {
      violations,
      problems: [refusal],
    } = await runCommands(invocation, [constraint]);
    if (refusal) throw new Refusal(refusal.message);
    const history = 'commands are not replayed';
    return report(violations, history, [
      `Today: ${violations[0] ? joinParts([violations[0].message, violations[0].text]) : 'it passes'}`,
      `No history: ${history}`,
    ]);
  }
  const progress = progressOnStderr();
  const trial = await runTrial(
    root,
    constraint,
    commits ?? snapshot.config.constraints.replay_commits,
    progress,
  ).finally(progress.clear);
  return report(trial.today.violations, trial.history, trialLines(trial, MOST_CASES));
}
