// The todos on files that a client cuts off. The alert is on the rule at the cut, but the fault is the whole file's.

import { HOSTS, hostsNamed } from '../../hosts/all.ts';
import { firstFew, plural, quote } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { isDismissed } from '../../operations/outline/dismissals.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { CutFile } from '../state/rows.ts';
import { subjectsOf, type Topic, todoOn } from './topic.ts';

const MAX_HEADINGS = 8;

function cutAt(snapshot: Snapshot, rule: Lesson): CutFile[] {
  const { path, proofs = [] } = rule;
  return proofs.flatMap(({ tooLongFor, line, evidence }) =>
    hostsNamed(HOSTS, tooLongFor ? [tooLongFor] : []).map((host) => {
      const lost = lessonsAt(snapshot, path).filter(({ lines }) => (lines?.[1] ?? 0) >= line);
      const headings = [...new Set(lost.flatMap(({ headings = [] }) => headings.slice(0, 2).slice(-1)))];
      const under =
        headings.length > 0
          ? `, under ${firstFew(headings, MAX_HEADINGS, (each) => quote(each)).join(', ')}`
          : '';
      return {
        kind: 'cut',
        id: `${host.name} ${path}`,
        title: `${path} is too long for ${host.label}`,
        host,
        body: `${evidence}.\n\nThat is ${plural(lost.length, 'rule')}${under}.\n\n\`<\` makes room: it moves sections to where they load only when needed.`,
        rule,
      };
    }),
  );
}

export const cutFiles = (snapshot: Snapshot): Topic => ({
  words: ['file is too long to be read to its end', 'files are too long to be read to their end'],
  todos: snapshot.lessons
    .flatMap((rule) => cutAt(snapshot, rule))
    .filter((subject) => !isDismissed(snapshot, subject))
    .map((subject) => todoOn('cut', subject)),
  aside: (todos) => [...new Set(subjectsOf(todos, 'cut').map(({ host }) => `by ${host.label}`))].join(', '),
});
