// Conversations in Claude Code's format, for a project in the sandbox.

import fs from 'node:fs';
import { join } from 'node:path';
import { sandbox } from './harness.js';
import { lessonMaker } from './lessons.js';

const next = lessonMaker();
export const sentences = Array.from({ length: 500 }, () => next().title);
const prose = (at, length) =>
  Array.from({ length }, (_, step) => sentences[(at * 7 + step) % sentences.length]).join('.\n');

/**
 * The records of one turn. Public recordings of Claude Code have about 25 commands, 25 reads and edits,
 * 7 typed messages and 450 lines in each megabyte, and one command in twenty fails.
 */
function turn(root, session, at) {
  const common = {
    sessionId: session,
    cwd: root,
    version: '2.1.0',
    gitBranch: 'main',
    timestamp: new Date(1.77e12 + at * 1000).toISOString(),
  };
  const message = (type, content, more) => ({
    ...common,
    type,
    uuid: `${session}-${at}`,
    message: { role: type, content },
    ...more,
  });
  const call = (id, name, input, content, isError) => [
    message('assistant', [{ type: 'thinking', thinking: prose(at, 18) }]),
    message('assistant', [{ type: 'tool_use', id, name, input }]),
    ...Array.from({ length: 5 }, () => ({
      ...common,
      type: 'progress',
      data: { type: 'hook_progress', output: prose(at, 8) },
    })),
    message('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], {
      toolUseResult: { stdout: content },
    }),
  ];
  const fails = at % 20 === 0;
  const command = fails
    ? `make tests${at % 7}`
    : `cd ${root}/pkg${at % 9} && npm run task${at % 50} -- --filter case${at} 2>&1 | tail -20`;
  return [
    ...(at % 4 === 0 ? [message('user', prose(at, 2))] : []),
    message('assistant', [{ type: 'text', text: prose(at, 6) }]),
    ...call(
      `run-${at}`,
      'Bash',
      { command },
      fails ? `Exit code 2\nmake: *** No rule to make target 'tests${at % 7}'.` : prose(at, 30),
      fails,
    ),
    ...call(`read-${at}`, 'Read', { file_path: `${root}/src/file${at % 300}.ts` }, prose(at, 130), false),
  ];
}

/** Writes one file for each megabyte, and returns their folder. */
export function writeConversations(root, megabytes) {
  const folder = join(sandbox, '.claude/projects', root.replace(/[^a-z\d]/gi, '-'));
  fs.mkdirSync(folder, { recursive: true });
  let at = 0;
  for (let file = 0; file < megabytes; file++) {
    let text = '';
    while (text.length < 2 ** 20)
      text += turn(root, `session-${file}`, at++)
        .map((record) => `${JSON.stringify(record)}\n`)
        .join('');
    fs.writeFileSync(join(folder, `${file}.jsonl`), text);
  }
  return folder;
}
