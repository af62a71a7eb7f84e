import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { repository } from '../support/repository.ts';

describe('undo', () => {
  test('walks back and forth through the decisions, and a new one ends the redo', () => {
    const repo = repository(entries('a', 'b'));
    const states = [repo.bytes()];
    for (const args of [
      ['approve', 'a'],
      ['promote', 'a'],
      ['reject', 'b', '--reason', 'vague'],
    ]) {
      repo.json('pool', ...args);
      states.push(repo.bytes());
    }
    for (const [command, state] of [
      ['undo', 2],
      ['undo', 1],
      ['undo', 0],
      ['redo', 1],
      ['redo', 2],
      ['undo', 1],
    ]) {
      repo.json(command);
      expect(repo.bytes()).toEqual(states[state]);
    }
    expect(repo.chain().at(-1)).toMatchObject({
      operation: 'undo',
      candidate_id: 'a',
      from_status: 'archived',
      to_status: 'staged',
    });
    expect(repo.json('log').items.map(({ action, undone }) => [action, undone])).toEqual([
      ['reject', true],
      ['promote', true],
      ['approve', false],
    ]);
    repo.json('pool', 'object', 'b');
    expect(repo.run('redo').stderr).toContain('nothing to redo');
  });

  test('is refused after someone else’s edit, which stays; earlier decisions can still be undone by id', () => {
    const repo = repository(entries('a', 'b'));
    const { id } = repo.json('pool', 'approve', 'a');
    repo.json('pool', 'approve', 'b');
    const theirs = {
      [poolPath('staged', 'b')]: repo.read(poolPath('staged', 'b')).replace('text of b', 'edit of b'),
    };
    expect(repo.write(theirs).run('undo')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('staged/b.json has changed'),
    });
    repo.json('undo', id.slice(0, 6));
    expect(repo.bytes()).toEqual({ ...entry('a'), ...theirs });
  });

  test('brings back a file’s permissions', () => {
    const repo = repository(lesson('x'));
    execFileSync('chmod', ['640', repo.at('.agents/learnings/x.md')]);
    repo.json('library', 'reject', 'x', '--reason', 'wrong');
    repo.json('undo');
    expect(execFileSync('ls', ['-l', repo.at('.agents/learnings/x.md')], { encoding: 'utf8' })).toMatch(
      /^-rw-r-----/,
    );
  });
});
