import { HOOK_EVENTS, hasHooks, hookSteps } from '../../hosts/claude-code/settings.ts';
import { naming, Refusal } from '../../lib/base/errors.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { visible } from '../../lib/text/safe-text.ts';
import { fileStep, normalizeSteps, type Step } from '../../model/plan/plan.ts';
import { checkCommand, hookScript } from '../../rules/constraints/git-hook.ts';
import { INSTRUCTIONS, instructionSteps } from '../../rules/context/instructions.ts';
import { existingAgentFiles, readAgentFile } from '../../workspace/project/agent-files.ts';
import { ignoredFolderWarnings, preCommitPlace } from '../../workspace/project/git-setup.ts';
import { ownCommand } from '../../workspace/system/environment.ts';
import { carryOut, confirm, type Invocation, load, unchanged } from '../shared/invocation.ts';
import type { Report } from '../shared/output.ts';

const SHARED_SETTINGS = '.claude/settings.json';
const LOCAL_SETTINGS = '.claude/settings.local.json';

interface InitOptions {
  local?: boolean;
  remove?: boolean;
  gitHook?: boolean;
}

/** One thing that `init` would do, with the words that show it. */
interface Part {
  steps: Step[];
  preview: string;
}

function hookParts(root: string, command: string, { local, remove }: InitOptions): Part[] {
  const files = [SHARED_SETTINGS, LOCAL_SETTINGS].map((name) => readAgentFile(root, name));
  // The hooks of both files add up, so a second set would run twice.
  if (!remove && files.some(({ path, content }) => naming(path, () => hasHooks(content)))) return [];
  return files
    .filter((_, index) => remove || index === Number(local === true))
    .map(({ path, content }) => ({
      steps: naming(path, () => hookSteps(path, content, remove ? null : command)),
      preview: remove
        ? `${path}: take out the hooks`
        : `${path}: run \`${command}\` on ${HOOK_EVENTS.join(' and ')}`,
    }));
}

function instructionParts(root: string, { remove }: InitOptions): Part[] {
  const { files, problems } = existingAgentFiles(root);
  const [fault] = problems;
  if (fault) throw new Refusal(`${fault.path} ${fault.message}`);
  return (files.length > 0 ? files : [readAgentFile(root, 'CLAUDE.md')]).map((file) => ({
    steps: instructionSteps(file, !remove),
    preview: remove
      ? `${file.path}: take out the instructions`
      : `${file.path}: add\n${INSTRUCTIONS.trimEnd().replace(/^(?=.)/gm, '    ')}`,
  }));
}

/** Someone else's hook, or a hook manager, is never touched: the advice says what to add there. */
function gitHookOffer(
  root: string,
  program: string,
  { remove, gitHook }: InitOptions,
): { parts: Part[]; advice: string[] } {
  const place = gitHook === false ? null : preCommitPlace(root);
  if (!place || 'elsewhere' in place)
    return {
      parts: [],
      advice:
        place && !remove
          ? [
              `To enforce constraints on each commit, add \`${checkCommand(program)}\` to ${place.elsewhere}, which was left as it is.`,
            ]
          : [],
    };
  const { path, content } = place;
  const step = {
    ...fileStep(path, content, remove ? null : (content ?? utf8(hookScript(program)))),
    mode: 0o755,
  };
  return {
    parts: [
      {
        steps: normalizeSteps([step]),
        preview: remove
          ? `${path}: remove`
          : `${path}: run \`${checkCommand(program)}\` before each commit (--no-git-hook leaves this out)`,
      },
    ],
    advice: [],
  };
}

export async function init(invocation: Invocation, given: InitOptions): Promise<Report> {
  const { workspace, options } = invocation;
  const { root } = workspace;
  await load(invocation);
  const program = ownCommand();
  const gitHook = gitHookOffer(root, program, given);
  const parts = [
    ...hookParts(root, `${program} hook`, given),
    ...instructionParts(root, given),
    ...gitHook.parts,
  ].filter(({ steps }) => steps.length > 0);
  const warnings =
    program === 'assay' || given.remove || parts.length === 0
      ? []
      : ['assay is not on the PATH, so the hooks name this copy, and work on this machine only.'];
  warnings.push(...gitHook.advice, ...(given.remove ? [] : ignoredFolderWarnings(root)));
  if (parts.length === 0)
    return {
      ...unchanged('init', given.remove ? 'Nothing is installed.' : 'Everything is installed already.'),
      warnings,
    };
  const preview = visible(parts.map((part) => part.preview).join('\n'));
  const isAsked = !options.yes && !options.dryRun;
  await confirm(invocation, `init would change:\n${preview}`);
  const summary = given.remove ? 'Removed what init installed' : 'Installed the hooks and instructions';
  const report = await carryOut(invocation, {
    role: 'decision',
    action: 'init',
    summary,
    subjects: [],
    steps: parts.flatMap(({ steps }) => steps),
  });
  return {
    ...report,
    json: () => ({ ...report.json(), warnings }),
    text: () => [...(isAsked ? [] : [preview]), ...report.text()],
    warnings,
  };
}
