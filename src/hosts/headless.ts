// How each client answers one brief without a person, with no tool but those that read. The brief is its standard input.

import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { block, parserOf, text } from '../lib/formats/lenient-fields.ts';

interface HeadlessRun {
  args: string[];
  env?: Record<string, string>;
  /** Written into its start folder first. */
  files?: Record<string, string>;
  /** The arguments of a second run, which deletes the conversation that the first one saved. */
  cleanUp?: string[];
}

export interface HeadlessClient {
  /** Its program, and its name for `--with`. */
  name: string;
  label: string;
  /** What a person runs to sign in. */
  signIn: string;
  run(): HeadlessRun;
  /** The model's last message, or the client's error, in what it printed. */
  replyIn(stdout: string): { reply: string; error: string };
}

const parseOutput = parserOf(() =>
  z.object({
    type: text,
    result: text,
    is_error: z.boolean().catch(false),
    response: text,
    part: block({ text }),
    error: block({ message: text, data: block({ message: text }) }),
  }),
);

/** No records for a text that is not JSON. */
function recordsIn(source: string): ReturnType<typeof parseOutput>[] {
  try {
    return [JSON.parse(source)].flat().map(parseOutput);
  } catch {
    return [];
  }
}

const GEMINI_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = ["read_file", "grep_search", "glob", "list_directory"]
decision = "allow"
priority = 999
`;

export const HEADLESS_CLIENTS: readonly HeadlessClient[] = [
  {
    name: 'claude',
    label: 'Claude Code',
    signIn: 'claude',
    run: () => ({
      args: '-p --safe-mode --setting-sources user --strict-mcp-config --no-session-persistence --permission-mode default --output-format json --tools Read,Grep,Glob'.split(
        ' ',
      ),
    }),
    replyIn(stdout) {
      const { result = '', is_error: isError } = recordsIn(stdout).at(-1) ?? {};
      return isError ? { reply: '', error: result || 'it gave up' } : { reply: result, error: '' };
    },
  },
  {
    name: 'codex',
    label: 'Codex',
    signIn: 'codex login',
    // It reads through its shell, in a sandbox that can neither write nor connect.
    run: () => ({
      args: 'exec --ephemeral --sandbox read-only --disable hooks -c web_search=disabled --skip-git-repo-check -'.split(
        ' ',
      ),
    }),
    replyIn: (stdout) => ({ reply: stdout, error: '' }),
  },
  {
    name: 'gemini',
    label: 'Gemini CLI',
    signIn: 'gemini',
    run() {
      const id = randomUUID();
      return {
        args: `-o json --skip-trust -e none --allowed-mcp-server-names none --policy policy.toml --session-id ${id}`.split(
          ' ',
        ),
        files: { 'policy.toml': GEMINI_POLICY },
        cleanUp: ['--skip-trust', '--delete-session', id],
      };
    },
    replyIn(stdout) {
      const [record] = recordsIn(stdout);
      return { reply: record?.response ?? '', error: record?.error?.message ?? '' };
    },
  },
  {
    name: 'opencode',
    label: 'opencode',
    signIn: 'opencode auth login',
    run: () => ({
      args: 'run --pure --format json --title assay'.split(' '),
      env: {
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_DB: ':memory:',
        OPENCODE_PERMISSION: JSON.stringify({
          '*': 'deny',
          read: 'allow',
          grep: 'allow',
          glob: 'allow',
          list: 'allow',
        }),
      },
    }),
    replyIn(stdout) {
      const events = stdout.split('\n').flatMap(recordsIn);
      return {
        reply: events.findLast(({ type }) => type === 'text')?.part?.text ?? '',
        error: events.findLast(({ type }) => type === 'error')?.error?.data?.message ?? '',
      };
    },
  },
];

/** The files by which a repository makes a client run its hooks, plugins or servers, or changes its environment. */
export const CLIENT_SETTINGS =
  /(?:^|\/)(?:\.(?:claude|codex|gemini|cursor)\/[^/]+\.(?:jsonc?|toml)|\.(?:opencode|gemini\/extensions|github\/hooks)\/.+|\.mcp\.json|opencode\.jsonc?|\.env)$/i;
