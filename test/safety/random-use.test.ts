// Plants marked words in every personal source, and looks for them after each of many random operations.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/lib/base/errors.ts';
import { commitChange } from '../../src/operations/completion.ts';
import { analyzeWorkspace } from '../../src/operations/relations/analysis.ts';
import { decide, findDecisionScope } from '../../src/operations/review/decisions.ts';
import { claudeFor } from '../stores/fixtures.ts';
import { AGENT } from '../support/agent.ts';
import { entry, lesson } from '../support/builders.ts';
import { installed } from '../support/hook.ts';
import { connectTo } from '../support/mcp.ts';
import { ACTOR } from '../support/repository.ts';
import { seeds } from '../support/search.ts';
import { GOLD, SILVER } from '../support/texts.ts';
import { committedWith } from './support.ts';

/** Every planted secret and phrase has one of these in it. */
const [SECRET, PRIVATE] = ['Zq7Vx', 'quillon'];
const TASK = 'round the totalVat lines in the payroll exporter';

const phrase = (place) =>
  `When the payroll exporter in src/${place}.ts stalls, ask ${PRIVATE}${place} first, because it holds a lock for 40 s.`;
const secret = (place) => `Log in to the ${place} exporter with password ${SECRET}9!${place}.`;
const both = (place) => `- ${phrase(place)}\n- ${secret(place)} ${SILVER}\n`;

function planted() {
  const store = installed({
    ...lesson('vat', GOLD),
    ...entry('slots', { tier: 'gold', body: SILVER }),
    ...entry('bronze'),
    'CLAUDE.md': '# Guide\n\n- Use pnpm in the payroll exporter.\n- Never call `eval(`.\n',
    'check.sh': 'cat .output; exit 1',
    '.agents/assay/config.json': '{"verify": {"test_command": "sh check.sh"}}',
    '.gitignore': 'CLAUDE.local.md\n.output\nmine.md\n.agents/retros/\n',
    '.output': `${phrase('output')} ${secret('output')}`,
    'CLAUDE.local.md': both('local'),
    '.agents/forge/mine.md': both('forge'),
    '.agents/retros/week.md': `## Learnings\n${both('retro')}\n## Follow-ups\n${both('later')}`,
    '.agents/learnings/mine.md': `# Mine\n\n${phrase('library')}\n`,
    '.agents/research/mine.md': `# Mine\n\n${both('research')}`,
  });
  claudeFor(store.repo, {
    'people.md': `# People\n\n${phrase('memory')}\n`,
    'login.md': `# Login\n\n${secret('memory')}\n`,
  });
  store.repo.commit();
  store.repo.json('context', 'export');
  return store;
}

/** A and B are items, P is a proposal and T a text. With these a person chooses to share A, if it is personal. */
const CHOOSING = [
  'library share A',
  'pool approve A',
  'library restore A',
  'library promote A --into CLAUDE.md',
];
const COMMANDS = [
  ...CHOOSING,
  'curate --trust-commands',
  'curate --trust-commands',
  'curate catalog .agents/forge/mine.md',
  'curate index --rebuild',
  'add T',
  'add T --supersedes A',
  'merge A B',
  'merge A B',
  'pool stage A',
  'pool promote A',
  'pool object A',
  'pool reject A --reason wrong',
  'library reject A --reason sensitive',
  'library keep A',
  'library pin A',
  'library edit A --file -',
  'duplicates keep A',
  'overlaps allow A B',
  'constraint draft A',
  'feedback A --helpful',
  'propose edit A --why Clearer. --file -',
  'propose merge A B --why Shorter. --file -',
  'propose reject A --reason wrong --why Untrue.',
  'proposals accept P',
  'learn add T --key exporter',
  'learn export',
  'findings add T',
  'work add T',
  'context export --phase post-mortem',
  'redact A',
  'doctor --fix',
  'undo',
  'redo',
];

const INTENTS = [
  ...['approve', 'promote', 'keep', 'object', 'restore', 'stage'].map((verb) => ({ verb })),
  ...['wrong', 'sensitive'].map((code) => ({ verb: 'reject', reason: { code, detail: '' } })),
];

/** What a key does with two marked rows, after a yes to every question. */
async function onScreen(workspace, intent, items) {
  const [read, analyze] = [async () => workspace.snapshot, () => analyzeWorkspace(workspace)];
  const caller = {
    workspace,
    actor: ACTOR,
    snapshot: workspace.snapshot,
    read,
    checkAgainstCode: read,
    analyze,
    analysisForQuestion: analyze,
  };
  try {
    const reach = await findDecisionScope(caller, intent.verb, { items, isBulk: true });
    if (reach.items.length > 0) await commitChange(workspace, decide(caller, intent, reach), {});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

const operations = fc.array(
  fc.record({
    who: fc.constantFrom('script', 'script', 'agent', 'agent', 'mcp', 'person'),
    command: fc.constantFrom(...COMMANDS),
    intent: fc.constantFrom(...INTENTS),
    picks: fc.array(fc.nat(1000), { minLength: 3, maxLength: 3 }),
  }),
  { minLength: 30, maxLength: 30 },
);

test.each(seeds(1))(
  'nothing planted reaches git, a diff, a hook or the MCP server (seed %i)',
  { timeout: 300_000 },
  async (seed) => {
    const { repo, start, ask } = planted();
    const { call } = await connectTo(repo);
    const done = [];
    const expectClean = (text) =>
      expect(text, done.join('\n')).not.toMatch(new RegExp(`${SECRET}|${PRIVATE}`, 'i'));
    let changes = 0;

    for (const { who, command, intent, picks } of fc.sample(operations, {
      seed,
      numRuns: 1,
      unbiased: true,
    })[0]) {
      const workspace = await repo.open();
      const { entries, lessons, proposals } = workspace.snapshot;
      const pick = (list, at) => list[picks[at] % list.length];
      const items = [...entries, ...lessons].sort((a, b) => a.id.localeCompare(b.id));
      const isChoice =
        who === 'person' ? intent.verb === 'restore' : who === 'script' && CHOOSING.includes(command);
      const mayShare = ({ body }) => !isChoice || !body.includes(PRIVATE);
      const [A, B] = [pick(items.filter(mayShare), 0).id, pick(items.filter(mayShare), 1).id];
      // An agent has read the personal files, and may repeat them. What a person types is their choice.
      const T = pick(
        [
          secret('typed'),
          `${GOLD} ${secret('typed')}`,
          SILVER,
          ...(who === 'script' ? [] : [phrase('local'), phrase('memory')]),
        ],
        2,
      );
      const words = command
        .split(' ')
        .map((word) => ({ A, B, T, P: pick(proposals, 0)?.id ?? 'none' })[word] ?? word);
      done.push(`${who}: ${who === 'person' ? `${intent.verb} ${A} ${B}` : words.join(' ')}`);

      if (who === 'person')
        await onScreen(
          workspace,
          intent,
          items.filter(({ id }) => id === A || id === B),
        );
      else if (who === 'mcp') {
        await call('add_lesson', { text: T }).then((answer) => T.includes(PRIVATE) || expectClean(answer));
        for (const [name, input] of [
          ['find_lessons', { task: TASK }],
          ['open_lesson', { id: A }],
          ['give_feedback', { id: A, helpful: true }],
          ['propose', { kind: 'merge', ids: [A, B], text: T, why: 'Shorter.' }],
        ])
          expectClean((await call(name, input)).replaceAll(A, '').replaceAll(B, ''));
      } else {
        const { status, stderr } = repo.runWith(
          { ...(who === 'agent' && AGENT), input: T },
          ...words,
          '--yes',
        );
        expect(stderr, done.join('\n')).not.toMatch(/^\s+at /m);
        changes += Number(status === 0);
      }
      expect(
        [SECRET, PRIVATE].flatMap((word) => committedWith(repo, word)),
        done.join('\n'),
      ).toEqual([]);
      if (done.length % 5 > 0) continue;
      const session = { session_id: `s${done.length}` };
      for (const text of [
        repo.run('diff', 'HEAD', '--json').stdout,
        start('startup', session),
        ask(TASK, session),
      ])
        expectClean(text);
    }

    expect(changes).toBeGreaterThan(3);
  },
);
