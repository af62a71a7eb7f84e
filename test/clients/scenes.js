// One conversation for each host, with a lesson for each of its moments.

const lesson = (name, title, body) => ({ [`.agents/learnings/${name}.md`]: `# ${title}\n\n${body}\n` });

/** Too much for the start, so that only titles are given then. */
const others = Array.from({ length: 40 }, (_, at) =>
  lesson(
    `other-${at}`,
    `Ferry berth ${at}`,
    Array.from({ length: 30 }, (_, word) => `b${at}w${word}`).join(' '),
  ),
);

export const STORE = Object.assign(
  {
    'src/fares.js': 'export const fare = 1;\n',
    'migrate.sh': 'echo "error: advisory lock on the ledger timed out" >&2\nexit 2\n',
    '.agents/assay/config.json': '{"context": {"budget": 1200}}',
  },
  lesson('pinned', 'Money', 'Amounts are whole cents.'),
  lesson('prompt', 'Dock telemetry', 'Dock firmware counts its slots from one.'),
  lesson('file', 'Rounding', 'In `src/fares.js`, round only once.'),
  lesson('failure', 'A stuck migration', 'When the advisory lock on the ledger times out, stop the worker.'),
  ...others,
);

export const PROMPT = 'why is the dock firmware telemetry off?';

/** Words that only the whole lesson has. */
export const GIVEN = {
  start: 'whole cents',
  prompt: 'slots from one',
  file: 'round only once',
  failure: 'stop the worker',
};

export const callsOf = (root) => ({
  claude: [
    { tool: 'Read', input: { file_path: `${root}/src/fares.js` } },
    { tool: 'Bash', input: { command: 'sh migrate.sh' } },
    {
      tool: 'Agent',
      input: { subagent_type: 'Explore', description: 'Look around', prompt: 'Survey the hangar' },
    },
  ],
  codex: [
    { tool: 'exec_command', input: { cmd: "sed -n '1,80p' src/fares.js" } },
    { tool: 'exec_command', input: { cmd: 'sh migrate.sh' } },
  ],
  gemini: [
    { tool: 'read_file', input: { file_path: 'src/fares.js' } },
    { tool: 'run_shell_command', input: { command: 'sh migrate.sh' } },
  ],
});

export const IMPORTING = {
  'notes/p.md': 'A private note.\n',
  ...lesson(
    'imports',
    'See @notes/p.md',
    '**@notes/p.md** [@notes/p.md](x) _@notes/p.md_ ~~@notes/p.md~~ <b>@notes/p.md \\\\@notes/p.md\n\n@./notes/p.md\n\n`open @notes/p.md',
  ),
};

export const ADDED =
  'Run `dockctl restart` after flashing the firmware, because the agent in src/docks.js keeps the old slot map.';

export const shellCall = (host, command) =>
  ({
    claude: { tool: 'Bash', input: { command } },
    codex: { tool: 'exec_command', input: { cmd: command } },
    gemini: { tool: 'run_shell_command', input: { command } },
    opencode: { tool: 'bash', input: { command, description: 'Run it' } },
  })[host];

/** An edit that breaks a constraint, and then one that does not. */
export function editsOf(root) {
  const file_path = `${root}/src/fares.js`;
  const both = (call) => ['parseFloat(1)', '100'].map(call);
  const replacing = (tool, more) =>
    both((value) => ({ tool, input: { file_path, old_string: '= 1;', new_string: `= ${value};`, ...more } }));
  return {
    claude: [{ tool: 'Read', input: { file_path } }, ...replacing('Edit')],
    gemini: replacing('replace', { instruction: 'Change the fare.' }),
    codex: both((value) => ({
      tool: 'apply_patch',
      input: `*** Begin Patch\n*** Update File: src/fares.js\n@@\n-export const fare = 1;\n+export const fare = ${value};\n*** End Patch\n`,
    })),
  };
}
