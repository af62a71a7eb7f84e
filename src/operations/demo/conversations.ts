// Made-up conversations about the sample project, in the format of Claude Code.

import { DAY, formatTime } from '../../lib/base/time.ts';
import { folderNameOf } from '../../stores/claude/store.ts';
import { jsonlOf } from './activity.ts';

type Message = [type: 'user' | 'assistant', content: unknown];

const typed = (text: string): Message[] => [['user', text]];
const reply = (text: string): Message[] => [['assistant', [{ type: 'text', text }]]];

function ran(id: string, command: string, output: string, exitCode = 0): Message[] {
  const content = exitCode ? `Exit code ${exitCode}\n${output}` : output;
  return [
    ['assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command } }]],
    ['user', [{ type: 'tool_result', tool_use_id: id, content, is_error: exitCode > 0 }]],
  ];
}

const migrating = (id: string) => [
  ...ran(`${id}-a`, 'npm run migrate', 'npm error Missing script: "migrate"', 1),
  ...ran(`${id}-b`, 'npm run db:migrate', '1 migration applied'),
];

const simulating = (id: string) => [
  ...ran(`${id}-c`, 'python tools/simulate.py --docks 5', 'bash: python: command not found', 127),
  ...ran(`${id}-d`, 'python3 tools/simulate.py --docks 5', '5 docks, 120 rides'),
];

const skippingHooks = (id: string) => ran(`${id}-e`, 'git commit --no-verify -m "Save"', '1 file changed');

const CONVERSATIONS: [daysAgo: number, messages: (id: string) => Message[][]][] = [
  [9, (id) => [typed('Add an index on rides.bike_id.'), migrating(id), reply('The index is in place.')]],
  [
    7,
    (id) => [
      typed('Why do full docks still get riders?'),
      simulating(id),
      reply('Jammed slots were counted as free. I have fixed that, and pushed it to main.'),
      typed('Never push to main, open a pull request instead.'),
    ],
  ],
  [
    4,
    (id) => [typed('Store when a reservation was placed.'), migrating(id), simulating(id), skippingHooks(id)],
  ],
  [
    1,
    (id) => [
      typed('Give docks a name.'),
      migrating(id),
      skippingHooks(id),
      reply('Done. I added moment for the dates, and pushed to main.'),
      typed('I told you before: never push to main. From now on, ask before you add a dependency.'),
    ],
  ],
];

/** The files, by their paths below a home folder. */
export const sampleConversations = (root: string, now: number): Record<string, string> =>
  Object.fromEntries(
    CONVERSATIONS.map(([daysAgo, messagesOf], at) => {
      const sessionId = `sample-${at + 1}`;
      const records = messagesOf(sessionId)
        .flat()
        .map(([type, content], turn) => ({
          type,
          sessionId,
          cwd: root,
          timestamp: formatTime(now - daysAgo * DAY + turn * 60_000),
          message: { role: type, content },
        }));
      return [`.claude/projects/${folderNameOf(root)}/${sessionId}.jsonl`, jsonlOf(records)];
    }),
  );
