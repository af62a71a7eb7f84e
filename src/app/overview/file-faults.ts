// The todos on a whole file's faults: its name, its front matter, its length or a heading. Their alerts are on a rule that is not to blame.

import { HOSTS } from '../../hosts/all.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { capitalize, firstFew, plural, quote } from '../../lib/text/words.ts';
import type { Proof } from '../../model/grounding/codebase.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { isDismissed } from '../../operations/outline/dismissals.ts';
import { OUTDATED_HEADING } from '../../rules/alerts/kinds/outdated-heading.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt } from '../../stores/store.ts';
import type { FileFault } from '../state/rows.ts';
import { type Topic, todoOn } from './topic.ts';

const ROWS = {
  heading: ['heading is no longer true', 'headings are no longer true'],
  loading: ['fault keeps a file from loading as meant', 'faults keep files from loading as meant'],
  length: [
    'file is too long for an agent to read it all',
    'files are too long for an agent to read them all',
  ],
} as const;

const MAX_HEADINGS = 8;

function describeLoss(snapshot: Snapshot, path: string, line: number): string {
  const lost = lessonsAt(snapshot, path).filter(({ lines }) => (lines?.[1] ?? 0) >= line);
  const sections = [...new Set(lost.flatMap(({ headings = [] }) => headings[1] ?? headings))];
  const under = firstFew(sections, MAX_HEADINGS, quote).join(', ');
  return `That is ${plural(lost.length, 'rule')}${under && `, under ${under}`}.`;
}

function faultOf(snapshot: Snapshot, rule: Lesson, proof: Proof): FileFault {
  const host = HOSTS.find(({ name }) => name === proof.tooLongFor);
  const remedy = host
    ? [
        describeLoss(snapshot, rule.path, proof.line),
        rule.loading?.isAtStart
          ? '`<` makes room: it moves sections to where they load only when needed.'
          : '`<` shortens the files that load before it. `t` goes to its rules, where `>` moves some elsewhere.',
      ]
    : [];
  return {
    kind: 'fault',
    id: `${rule.path} ${proof.path}`,
    title: `${rule.path}:${proof.line}`,
    body: [
      ...(proof.kind === OUTDATED_HEADING.name
        ? [containerTextAt(snapshot, rule.path).split('\n')[proof.line - 1]?.trim()]
        : []),
      `${proof.evidence.startsWith(proof.text) ? proof.evidence : capitalize(proof.evidence)}.`,
      ...remedy,
    ].join('\n\n'),
    rule,
    proof,
    place: { path: rule.path, line: proof.line },
    host,
  };
}

export function fileFaults(snapshot: Snapshot): Topic[] {
  const faults = snapshot.lessons
    .flatMap((rule) =>
      (rule.proofs ?? []).filter(({ isOfFile }) => isOfFile).map((proof) => faultOf(snapshot, rule, proof)),
    )
    .filter((fault) => !isDismissed(snapshot, fault))
    .sort((a, b) => a.rule.path.localeCompare(b.rule.path));
  const byRow = groupsOf(faults, ({ host, proof }) =>
    proof.kind === OUTDATED_HEADING.name ? ROWS.heading : host ? ROWS.length : ROWS.loading,
  );
  return Object.values(ROWS).map((words) => ({
    words,
    todos: (byRow.get(words) ?? []).map((fault) => todoOn('fault', fault)),
  }));
}
