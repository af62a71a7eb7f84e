import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { DEFAULT_SETTINGS } from '../../src/model/config.ts';
import { parseConfig } from '../../src/model/config-file.ts';
import { settingSchemas } from '../../src/model/config-schema.ts';
import { parseBeads, readyAmong } from '../../src/model/flywheel/beads.ts';
import { constraintJson, constraints, entry, lesson } from '../support/builders.ts';
import { repository, scratchFolder } from '../support/repository.ts';

const CONFIG = '.agents/assay/config.json';
const LEARN = '"learn": {"paperclip": false, "floor": "TENTATIVE"}';

describe('a wrong setting', () => {
  test.each([
    [
      `{${LEARN}, "context": {"budget": "1200", "conversation_budget": 5}}`,
      '"context.budget" must be a number',
    ],
    [`{${LEARN}, "context": {"conversation_budget": 5}, "colour": 1}`, '"colour" is not a setting'],
    [`{"$comment": "x", "$schema": "y", ${LEARN}, "context": {"conversation_budget": 5}}`, null],
    [`{${LEARN}, // ours\n"context": {"conversation_budget": 5,},}`, null],
  ])('costs only itself: %s', (text, fault) => {
    expect(parseConfig(text)).toMatchObject({
      config: {
        learn: { paperclip: false, floor: 'TENTATIVE' },
        review: { required: false },
        context: { budget: 2400, conversation_budget: 5 },
      },
      faults: fault ? [expect.stringContaining(fault)] : [],
    });
  });

  test.each([
    ['{"learn": {"paperclip": "no"}}', { learn: { paperclip: false, floor: 'UNVERIFIED' } }],
    ['{"learn": {"paperclp": false}}', { learn: { paperclip: false } }],
    ['{"lern": {"paperclip": false}}', { learn: { paperclip: false } }],
    ['{"learn.floor": "TENTATIVE"}', { learn: { floor: 'VERIFIED', paperclip: true } }],
    ['{"learn": {"floors": {"a": "HIGH"}}}', { learn: { floor: 'VERIFIED' } }],
    ['{"review": true}', { review: { required: true } }],
    [
      '{"review": {"required": true}, "learn": {',
      { review: { required: true }, learn: { paperclip: false } },
    ],
  ])('that protects is taken at its safest: %s', (text, config) =>
    expect(parseConfig(text).config).toMatchObject(config),
  );

  test('is always reported, and stops only the stages that go by it', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), [CONFIG]: '{"tiers": {"gold": "1"}}' });
    expect(repo.run('curate')).toMatchObject({ status: 1, stderr: expect.stringContaining('tiers.gold') });
    repo.write({ [CONFIG]: '{"context": {"budget": "1200"}}' });
    expect(repo.run('curate', '--json')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('context.budget'),
    });
    expect(repo.list('.agents/learnings')).toHaveLength(1);
  });

  test('the published schema has every setting', async () => {
    const remarks = { patternProperties: { '^([$_#]|//)': {} }, additionalProperties: false };
    const sections = [...settingSchemas()].map(([name, schemas]) => {
      const properties = Object.entries(schemas).map(([key, schema]) => [
        key,
        { ...z.toJSONSchema(schema), $schema: undefined, default: DEFAULT_SETTINGS[name][key] },
      ]);
      return [name, { type: 'object', properties: Object.fromEntries(properties), ...remarks }];
    });
    const schema = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      title: 'assay settings',
      type: 'object',
      properties: { schema_version: { const: 1 }, ...Object.fromEntries(sections) },
      ...remarks,
    };
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/config.schema.json');
  });
});

describe('the real cause is named', () => {
  const committed = () => {
    const repo = repository({ ...lesson('a'), ...entry('b', { tier: 'gold' }) });
    repo.commit();
    return repo;
  };

  test.each([
    [{ PATH: scratchFolder }, 'git is not on the PATH'],
    [{ GIT_TEST_ASSUME_DIFFERENT_OWNER: () => '1' }, 'safe.directory'],
  ])('when git does not work: %#', (variables, cause) => {
    const repo = committed();
    const env = Object.fromEntries(Object.entries(variables).map(([name, make]) => [name, make()]));
    for (const args of [['audit'], ['doctor'], ['diff', 'HEAD']]) {
      const { stdout, stderr } = repo.runWith({ env }, ...args);
      expect(stdout + stderr).toContain(cause);
    }
    expect(repo.runWith({ env }, 'pool', 'promote', 'b').status).toBe(0);
  });

  test('without a home', () => {
    const repo = committed();
    expect(repo.runWith({ env: { HOME: '' } }, 'library', 'keep', 'a')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^assay: HOME is not set/),
    });
    expect(repo.list('.')).toEqual(['.agents', '.git']);
  });

  test('when git ignores the constraints, with advice that works for any ignore rule', () => {
    const repo = repository({ '.gitignore': '*.json\n', ...constraints(constraintJson('no-eval')) });
    repo.commit();
    const { stderr } = repo.run('constraint', 'activate', 'no-eval', '--yes');
    repo.git(...(/`git (add [^`]+)`/.exec(stderr)?.[1] ?? '').split(' '));
    expect(repo.git('ls-files')).toContain('.agents/constraints/index.json');
    expect(repo.run('doctor').stderr).not.toContain('git ignores');
  });

  test('when git ignores what is promoted', () => {
    const repo = repository({ '.gitignore': '.agents/\n', ...entry('b', { tier: 'gold' }) });
    repo.commit();
    expect(repo.run('pool', 'promote', 'b').stderr).toContain('your team will not see it');
  });
});

test("a blocked epic's child, a gate and a pinned issue are not ready", () => {
  const needs = (type, depends_on_id) => ({ dependencies: [{ type, depends_on_id }] });
  const rows = {
    blocker: {},
    epic: needs('blocks', 'blocker'),
    child: needs('parent-child', 'epic'),
    grandchild: needs('parent-child', 'child'),
    free: needs('parent-child', 'blocker'),
    gate: { issue_type: 'gate' },
    pinned: { pinned: true },
  };
  const { beads } = parseBeads(
    Object.entries(rows)
      .map(([id, row]) => JSON.stringify({ id, title: id, status: 'open', ...row }))
      .join('\n'),
  );
  expect(readyAmong(beads, 0).map(({ id }) => id)).toEqual(['blocker', 'free']);
});
