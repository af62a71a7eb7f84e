import { describe, expect, test } from 'vitest';
import { skippedByAo } from '../support/ao-reader.ts';
import { corpus } from '../support/repository.ts';
import { openApp } from '../support/terminal.ts';

describe.skipIf(!process.env.ASSAY_SHARED).each(['ao-written', 'agentops', 'twelve-factor', 'fuse'])(
  'the %s tree',
  (name) => {
    test('lists every file, and a whole review can be undone byte for byte', async () => {
      const repo = corpus(name);
      const before = repo.bytes();
      const pathsLike = (pattern) =>
        Object.keys(before)
          .filter((path) => pattern.test(path))
          .sort();
      const listed = (group) =>
        repo
          .json(group, 'list')
          .items.map(({ path }) => path)
          .sort();
      expect(listed('pool')).toEqual(pathsLike(/^\.agents\/pool\/\w+\//));
      expect(listed('library')).toEqual(pathsLike(/^\.agents\/(learnings|patterns)\//));
      expect(repo.json('doctor').problems).toEqual([]);

      const app = await openApp(repo, { columns: 80, rows: 24 });
      await app.press('2*x2y', /Live 0.*Rejected/);
      if (repo.ids('pending').length > 0) await app.press('1*ay', /Pending 0.*Approved/);
      expect(skippedByAo(repo)).toEqual([]);
      if (repo.ids('staged').length > 0) await app.press('l*py', /Staged 0.*Promoted/);
      expect(repo.json('doctor').problems).toEqual([]);
      await app.press('uuuu', 'nothing to undo');
      expect(repo.bytes()).toEqual(before);
    });
  },
);
