import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { constraintJson, constraints, entry, lesson } from '../support/builders.ts';
import { BIN, repository, scratchFolder } from '../support/repository.ts';
import { openApp } from '../support/terminal.ts';
import { GOLD } from '../support/texts.ts';

/** A repository with these tasks, and an agent: a shell script whose input is in `$out/<cycle>`. */
function project(titles, script, files = {}) {
  const repo = repository({
    '.agents/rpi/next-work.jsonl': JSON.stringify({ items: titles.map((title) => ({ title })) }),
    ...files,
  });
  repo.commit();
  const out = repository();
  out.write({
    agent: `out='${out.root}'; assay() { '${process.execPath}' '${BIN}' "$@"; }\nn=$(($(cat $out/n 2>/dev/null || echo 0) + 1)); echo $n > $out/n; cat > $out/$n\n${script}\n`,
  });
  const args = (...more) => ['work', 'run', '--json', ...more, '--', 'sh', out.at('agent')];
  return { repo, out, args, run: (...more) => JSON.parse(repo.run(...args(...more)).stdout) };
}

const claimed = (repo) => repo.json('work', 'list').items.filter(({ status }) => status === 'claimed');
const resultsOf = ({ cycles }) => cycles.map(({ result }) => result);
const isAlive = (pid) =>
  fs.existsSync(`/proc/${pid}`) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));

test('a lesson from the first cycle reaches the second, whose follow-up is the work of the third', () => {
  const { repo, out, run } = project(
    ['Look into the invoices $(touch ran)', 'Fix the VAT rounding in totalVat'],
    `case $n in
    1) assay add '${GOLD}';;
    2) mkdir -p .agents/council; printf '# Post-mortem\\n\\n## Next Work\\n\\n- Recompute old invoices\\n' > .agents/council/post-mortem.md;;
    3) echo done > result;;
    esac`,
  );
  const ending = run('--max-cycles', '3');
  expect([ending.stopped, resultsOf(ending)]).toEqual(['max-cycles', ['harvested', 'harvested', 'improved']]);
  expect([out.read('1').includes('Cents.round'), out.read('2').includes('Cents.round')]).toEqual([
    false,
    true,
  ]);
  expect(out.read('3')).toMatch(/^# Task: Recompute old invoices/);
  expect([repo.has('ran'), claimed(repo), repo.json('log').items, repo.json('flywheel').sigma]).toEqual([
    false,
    [],
    [],
    1,
  ]);
});

test("an agent cannot make a person's decisions, and no live lesson is rejected", () => {
  const files = {
    ...entry('a'),
    ...constraints(constraintJson('c')),
    ...lesson('expired', 'Text.', { fields: 'valid_until: 2026-01-01' }),
  };
  const { repo, out, run } = project(
    ['One'],
    'for args in "pool approve a" "constraint activate c" "library reject expired --reason wrong" "curate"; do assay $args --yes; echo $? >> $out/codes; done',
    files,
  );
  run('--max-cycles', '1');
  expect([out.read('codes'), repo.has('.agents/learnings/expired.md'), repo.ids('pending')]).toEqual([
    '1\n1\n1\n0\n',
    true,
    ['a'],
  ]);
});

describe('stopping', () => {
  test('it goes dormant after two empty passes, and commits nothing', () => {
    const { repo, run } = project([], 'true');
    const pass = ['unchanged', 'unchanged', 'unchanged', 'unchanged', 'idle'];
    const ending = run();
    expect([ending.stopped, resultsOf(ending)]).toEqual(['dormant', [...pass, ...pass]]);
    expect([
      repo.readJson('.agents/evolve/session-state.json'),
      claimed(repo),
      repo.git('rev-list', '--count', 'HEAD'),
    ]).toMatchObject([{ generator_empty_streak: 2, claimed_work: null }, [], '1']);
  });

  test('the empty passes are counted from the history, and a productive cycle starts them afresh', () => {
    const { run } = project([], '[ $n != 5 ] || echo > made');
    run('--max-cycles', '5');
    expect(resultsOf(run()).filter((result) => result !== 'unchanged')).toEqual([
      'improved',
      'idle',
      'idle',
      'idle',
    ]);
  });

  test('work that fails is released, and tried once in each pass', () => {
    const { repo, run } = project(['Hard'], 'exit 3');
    const { stopped, cycles } = run();
    expect([
      stopped,
      cycles.filter(({ title }) => title === 'Hard').length,
      cycles[0].detail,
      claimed(repo),
    ]).toEqual(['dormant', 2, 'the agent ended with status 3', []]);
  });

  test('neither a growing log, nor giving the task back, nor a bead that is in the queue too keeps it going', () => {
    const files = {
      '.agents/rpi/next-work.jsonl': '{"id":"b1","title":"Twice"}',
      '.beads/issues.jsonl': '{"id":"b1","title":"Twice","status":"open"}',
    };
    const { repo, run } = project(
      [],
      'echo more >> loop.log; [ $ASSAY_WORK_ITEM != b1 ] || assay work release b1',
      files,
    );
    const { stopped, cycles } = run('--max-cycles', '20');
    expect([stopped, cycles.filter(({ target }) => target === 'b1').length, claimed(repo)]).toEqual([
      'dormant',
      2,
      [],
    ]);
  });

  test('an agent that cannot start is an error, and leaves no claim', () => {
    const { repo } = project(['One'], '');
    expect(repo.run('work', 'run', '--', join(scratchFolder(), 'none'))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('could not be started'),
    });
    expect(claimed(repo)).toEqual([]);
  });

  /** A loop whose agent, and a child of that, ignore the first signal and work for ever. */
  async function stuck(files) {
    const made = project(
      ['Endless', 'Other'],
      '[ $n = 1 ] || exit 0; trap "" TERM; echo "thinking hard"; sleep 600 & echo $$ $! > $out/tmp; mv $out/tmp $out/pids; wait',
      files,
    );
    const loop = spawn(process.execPath, [BIN, ...made.args()], {
      cwd: made.repo.root,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    onTestFinished(() => void loop.kill('SIGKILL'));
    let output = '';
    loop.stdout.on('data', (chunk) => {
      output += chunk;
    });
    const closed = once(loop, 'close');
    await expect.poll(() => made.out.has('pids')).toBe(true);
    async function ended() {
      await closed;
      await expect.poll(() => made.out.read('pids').trim().split(' ').filter(isAlive)).toEqual([]);
      return output && JSON.parse(output).stopped;
    }
    return { ...made, loop, ended };
  }

  test.each([
    ['kill-switch', ({ repo }) => repo.json('work', 'stop', 'enough')],
    ['kill-switch', ({ repo }) => repo.write({ '.agents/rpi/KILL': '' })],
    [
      'kill-switch',
      () => {
        const config = repository({ 'evolve/KILL': '' }, join(process.env.HOME, '.config'));
        onTestFinished(() => config.remove('evolve'));
      },
    ],
    ['signal', ({ loop }) => loop.kill('SIGINT')],
    ['signal', ({ loop }) => loop.kill('SIGTERM')],
  ])('%s ends it at once, with no child or claim left: %#', async (cause, stop) => {
    const running = await stuck();
    stop(running);
    expect([await running.ended(), claimed(running.repo)]).toEqual([cause, []]);
  });

  test('the breaker ends it when no cycle has been productive for too long', async () => {
    const { repo, ended } = await stuck({ '.agents/assay/config.json': '{"work":{"breaker_minutes":0.1}}' });
    expect([await ended(), claimed(repo)]).toEqual(['breaker', []]);
  });

  test('a second loop is refused; after a crash the agent is gone too, and the next loop resumes the claim', async () => {
    const { repo, out, loop, ended, run } = await stuck();
    expect(run().error.message).toContain('still running a loop');
    loop.kill('SIGKILL');
    await ended();
    repo.json('work', 'add', 'Urgent', '--severity', 'high');
    run('--max-cycles', '1');
    expect([out.read('2').split('\n')[0], claimed(repo)]).toEqual(['# Task: Endless', []]);
  });

  test('the screen shows it live, and a key stops it until it is resumed', async () => {
    const { repo, ended, run, args } = await stuck();
    const app = await openApp(repo);
    await app.do('flywheel').sees('Cycle 1: Endless · thinking hard');
    await app.do('toggle-loop').sees('stopped by .agents/evolve/STOP');
    expect([await ended(), run().error.message]).toEqual([
      'kill-switch',
      expect.stringContaining('work resume'),
    ]);
    repo.json('work', 'resume');
    // A loop counts as running while its process lives, so this one needs a process of its own.
    repo.runWith({ nodeArgs: [] }, ...args('--max-cycles', '1'));
    await app.sees(/No loop is running.*Cycles 1/);
  });
});
