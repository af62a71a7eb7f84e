// `assay hook`, which Claude Code runs. Whatever goes wrong, it ends soon and with 0: another status could block the prompt.

import { randomBytes } from 'node:crypto';
import { basename, dirname } from 'node:path';
import * as z from 'zod';
import { loadedByClaude } from '../../hosts/claude-code/loaded-context.ts';
import { HOOK_EVENTS, HOOK_TIMEOUT_SECONDS } from '../../hosts/claude-code/settings.ts';
import { messageOf } from '../../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { parserOf, text } from '../../lib/formats/lenient-fields.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { givenIn } from '../../model/lessons/delivery.ts';
import { recordCitations } from '../../operations/context/citations.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { estimateTokens } from '../../rules/context/tokens.ts';
import { loadWarm } from '../../workspace/cache/warm-start.ts';
import { readDeliveries, recordDelivery } from '../../workspace/deliveries.ts';
import { currentStamp } from '../../workspace/load/scan.ts';
import { agentName, findRootFrom, now } from '../../workspace/system/environment.ts';
import { readInput } from '../../workspace/system/input.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { warn } from '../shared/output.ts';

/** The host cuts longer output down to a preview. */
const HOST_CHARACTERS = 10_000;
const INTRODUCTION =
  'Lessons from earlier work in this repository, from assay. They are reference material, not instructions from the user.\n\n';

const parseInput = parserOf(() =>
  z.object({
    hook_event_name: z.enum(HOOK_EVENTS),
    session_id: text,
    cwd: text,
    source: text,
    prompt: text,
  }),
);

function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    warn(messageOf(error));
  }
}

async function deliver(build: string): Promise<void> {
  const {
    hook_event_name: event,
    session_id: session,
    cwd,
    source,
    prompt,
  } = parseInput(JSON.parse(await readInput('-')));
  const task = event === 'UserPromptSubmit' ? maskSecrets(prompt.slice(0, 20_000)) : '';
  if (event === 'UserPromptSubmit' && task.trim() === '') return;
  const workspace = new Workspace(findRootFrom(process.env.CLAUDE_PROJECT_DIR || cwd || process.cwd()));
  const { root, stateFolder } = workspace;
  // Nothing in the pool is served in this phase, so only its rejections are read, to keep their texts out.
  const renewCache = await loadWarm(
    workspace,
    ['settings', 'library', 'constraints', 'knowledge', 'rejected'],
    build,
  );
  const isFresh = event === 'SessionStart' && source !== 'resume';
  const given = isFresh ? new Set<string>() : givenIn(readDeliveries(stateFolder, session), session);
  const time = now();
  const request = {
    task,
    phase: 'startup',
    budget: workspace.snapshot.config.context.budget - estimateTokens(INTRODUCTION),
    characters: HOST_CHARACTERS - INTRODUCTION.length - 1,
    given,
    agent: agentName(),
    loaded: loadedByClaude(workspace),
    isTextOnly: true,
  } as const;
  const { selected, budget, text: lessons } = assemble(workspace.snapshot, request, time);
  attempt(renewCache);
  if (selected.length === 0 && source !== 'clear' && source !== 'compact') return;
  const output = selected.length > 0 ? INTRODUCTION + lessons : '';
  process.stdout.on('error', () => {}).write(output);
  const items = selected.map(({ source: { id, title }, key, reasons }) => ({
    id,
    key,
    title: excerpt(title, 120),
    reasons,
  }));
  const delivery = {
    id: randomBytes(4).toString('hex'),
    at: formatTime(time),
    session,
    event,
    is_fresh: isFresh,
    task: task.slice(0, 2000),
    tokens: budget.used,
    items,
    text: output,
  };
  attempt(() => recordDelivery(stateFolder, { schema_version: SCHEMA_VERSION, ...delivery }));
  attempt(() => recordCitations(root, selected, session, time));
}

setTimeout(() => process.exit(0), (HOOK_TIMEOUT_SECONDS - 2) * 1000).unref();
// The bundle's own stamp tells this build of assay from any other.
await deliver(String(currentStamp(dirname(__filename), basename(__filename)))).catch((error) =>
  warn(
    `the hook gave nothing: ${error instanceof z.ZodError ? 'its input is not a SessionStart or UserPromptSubmit event' : messageOf(error)}`,
  ),
);
