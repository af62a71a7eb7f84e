import {
  HOOK_EVENTS,
  hasHooks,
  hookSteps,
  LOCAL_SETTINGS,
  SHARED_SETTINGS,
} from '../../hosts/claude/settings.ts';
import { naming, Refusal } from '../../lib/base/errors.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { fileStep, normalizeSteps, type Plan, type Step } from '../../model/plan/plan.ts';
import { checkCommand, hookScript } from '../../rules/constraints/git-hook.ts';
import { INSTRUCTIONS, instructionSteps } from '../../rules/context/instructions.ts';
import { existingAgentFiles, readAgentFile } from '../../workspace/project/agent-files.ts';
import { ignoredFolderWarnings, preCommitPlace } from '../../workspace/project/git-setup.ts';
import { ownCommand } from '../../workspace/system/environment.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { askedOfAll } from '../questions.ts';

export interface InitOptions {
  local?: boolean;
  remove?: boolean;
  gitHook?: boolean;
}

/** One thing that `init` would do, with the words that show it. */
interface Piece {
  steps: Step[];
  preview: string;
}

function hookPieces(root: string, command: string, { local, remove }: InitOptions): Piece[] {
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

function instructionPieces(root: string, { remove }: InitOptions): Piece[] {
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
): { pieces: Piece[]; advice: string[] } {
  const place = gitHook === false ? null : preCommitPlace(root);
  if (!place || 'elsewhere' in place)
    return {
      pieces: [],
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
    pieces: [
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

/** Installs the hooks and the instructions for agents, or takes them out. */
export async function setUpHosts(
  caller: Caller,
  given: InitOptions,
): Promise<Change & { preview: string[] }> {
  const { root } = caller.workspace;
  await caller.read();
  const program = ownCommand();
  const gitHook = gitHookOffer(root, program, given);
  const pieces = [
    ...hookPieces(root, `${program} hook`, given),
    ...instructionPieces(root, given),
    ...gitHook.pieces,
  ].filter(({ steps }) => steps.length > 0);
  const warnings =
    program === 'assay' || given.remove || pieces.length === 0
      ? []
      : ['assay is not on the PATH, so the hooks name this copy, and work on this machine only.'];
  warnings.push(...gitHook.advice, ...(given.remove ? [] : ignoredFolderWarnings(root)));
  const preview = pieces.map((piece) => piece.preview);
  const plan: Plan = {
    role: 'decision',
    action: 'init',
    summary: given.remove ? 'Removed what init installed' : 'Installed the hooks and instructions',
    subjects: [],
    steps: pieces.flatMap(({ steps }) => steps),
  };
  const otherwise = given.remove ? 'Nothing is installed.' : 'Everything is installed already.';
  const questions = askedOfAll('preview', ['init would change:', ...preview]);
  return { ...changeIfAny(caller, plan, otherwise, { questions, warnings }), preview };
}
