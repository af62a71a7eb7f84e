import { describe, expect, test } from 'vitest';
import { parseNote } from '../../src/rules/notes/note.ts';
import { repository } from '../support/repository.ts';

const lessonsIn = (text, path = '.agents/retros/notes.md') => parseNote(path, text, true).lessons;
const textsIn = (text, path) => lessonsIn(text, path).map((each) => each.text);

describe('finding the lessons in a note', () => {
  test('a forge list gives typed lessons with their provenance', () => {
    const text =
      '# Forged: 2026-06-01\n\n## Decisions\n- [D1] Use cents.\n  - Source: src/a.ts\n  - Confidence: 0.9\n  - Commit: abcdef1\n\n## Failures\n- [F1] It broke\n  over two lines.\n\n## Patterns\n- None\n';
    expect(lessonsIn(text, '.agents/forge/notes.md')).toMatchObject([
      {
        text: 'Use cents.',
        type: 'decision',
        confidence: 0.9,
        source: {
          line: 4,
          cites: 'src/a.ts',
          commit: 'abcdef1',
          skill: 'forge',
          time: Date.parse('2026-06-01'),
        },
      },
      { text: 'It broke\nover two lines.', type: 'failure', source: { line: 10, commit: null } },
    ]);
  });

  test.each([
    '## Lessons Learned\n- One thing.\n- Another thing.',
    '## LEARNINGS:\n* One thing.\n\n* Another thing.',
    '### 🎯 2. Key takeaways\r\n1) One thing.\r\n2) Another thing.\r\n',
    'What went well:\n• One thing.\n• Another thing.\n\nAction items:\n- A chore.',
    '**Do differently next time**\n  + One thing.\n  + Another thing.',
    'Learnings\n---------\n[L1] One thing.\n[L2] Another thing.',
    '# Notes\n\nOne thing.\n\nAnother thing.\n\n## Next steps\n- A chore.',
    '- One thing.\n- [x] Another thing.',
    '## Learnings\n\n| # | Lesson |\n|---|---|\n| 1 | One thing. |\n| 2 | Another thing. |',
  ])('%j holds two', (text) => {
    expect(textsIn(text)).toEqual(['One thing.', 'Another thing.']);
  });

  test.each([
    '# Pin the toolchain\n\n## Pattern\n\nPin it.\n\n## How To Apply\n\n1. First.\n2. Second.',
    '# Pin the toolchain\n\nPin it.\n\nIt drifts otherwise.',
    'To rotate the key:\n1. Stop the worker.\n2. Swap the file.',
    'Run this first.\n\n```sh\n# Learning: not a heading\n\n- not a bullet\n```',
    '# Learning: One\n\n## What We Learned\n\n- A detail.\n- Another.\n\n## Source\n\nHere.',
    '## Learnings\n1. **Lead.** Text.\n   - Problem: a\n   - Solution: b',
  ])('%j is one', (text) => {
    expect(textsIn(text)).toHaveLength(1);
  });

  test.each([
    [
      '## Lessons\n- **Retries:** always set a timeout on calls.',
      '**Retries:** always set a timeout on calls.',
    ],
    ['## Lessons\n**Author:** the team\n\n- Pin it.', 'Pin it.'],
    ['## Never\n- Run migrations by hand', 'Avoid: Run migrations by hand'],
    ['## Lessons\nNever run these here:\n- rails db:reset', 'Never run these here:\n- rails db:reset'],
    ['## Lessons\n\n| # | What | How | Note |\n|-|-|-|-|\n| 1 | Cache in CI | ❌ | - |', 'Cache in CI — ❌'],
  ])('%j keeps its sense', (text, lesson) => {
    expect(textsIn(text)).toEqual([lesson]);
  });

  test('bundles split at each block and each numbered lesson, and keep what stood around them', () => {
    const text =
      '# Learning: A\n\n**Category**: convention\n\nText a.\n\n---\n\n# learning: B\n\n## What We Learned\n\n### L1: B one\nText one.\n\n### L2: B two\nText two.\n\n## Why It Matters\n\nShared.';
    expect(lessonsIn(text)).toMatchObject([
      { text: '# Learning: A\n\n**Category**: convention\n\nText a.', type: 'decision' },
      { text: '# learning: B\n\n## Why It Matters\n\nShared.' },
      { text: '# B one\n\nText one.' },
      { text: '# B two\n\nText two.' },
    ]);
  });

  test('in a retro, paragraphs and sections under other headings are not passed over', () => {
    const text =
      '# Retro\n## Learnings\nFirst.\n\nThese too:\n- Second.\n\nThird.\n## Was gut lief\n- Viertens.\n## Summary\nKey lesson: fifth.\n## Next steps\n- A chore.';
    expect(textsIn(text)).toEqual(['First.', 'Second.', 'Third.', 'Viertens.', 'Key lesson: fifth.']);
  });

  test('what stands above a bundle’s first lesson goes with every part', () => {
    const repo = repository({
      '.agents/learnings/b.md':
        'Only for the infra repository.\n\n# Learning: A\n\nOne.\n\n# Learning: B\n\nTwo.',
    });
    expect(repo.json('library', 'split', 'b').summary).toContain('into 2 files');
    expect(repo.json('search', 'infra', '--status', 'live').total).toBe(2);
  });

  test('a bare item under anti-patterns does not come out as advice', () => {
    expect(textsIn("## Anti-Patterns to Avoid\n- One huge commit\n- Don't skip review")).toEqual([
      'Avoid: One huge commit',
      "Don't skip review",
    ]);
  });

  test('a post-mortem gives its learnings only, and a JSON retro its findings', () => {
    expect(
      textsIn(
        '## Council Verdict: PASS\n- Fine.\n## Learnings\n### What Was Hard\n- Locks.\n## Next Work\n- A chore.',
        '.agents/council/x-post-mortem.md',
      ),
    ).toEqual(['Locks.']);
    expect(
      textsIn(
        '{"verdict": "PASS", "key_findings": ["One thing.", "Another thing."]}',
        '.agents/retro/x.json',
      ),
    ).toHaveLength(2);
  });

  test.each([
    ['x.md', '---\ndate: "2026-03-04"\n---\n'],
    ['x.md', '**Date:** March 4, 2026\n\n'],
    ['20260304T1400Z-x.md', ''],
  ])('the date is found in %s %j', (name, start) => {
    expect(lessonsIn(`${start}## Lessons\n- One.`, name)[0].source.time).toBe(Date.parse('2026-03-04'));
  });
});
