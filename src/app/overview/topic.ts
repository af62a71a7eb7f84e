import type { Subject, Todo } from '../state/rows.ts';

/** One kind of thing to do. It gets a row on the Overview while it has todos. */
export interface Topic {
  /** The text after the count. A single sentence has no count. */
  words: readonly [one: string, many: string] | string;
  todos: Todo[];
  /** The text at the row's right edge. */
  aside?(todos: readonly Todo[]): string;
}

/** `reason` tells two todos on one subject apart, and is part of the id that a later visit looks for. */
export const todoOn = (reason: string, subject: Subject, more?: Partial<Todo>): Todo => ({
  kind: 'todo',
  id: `${reason} ${subject.id}`,
  title: 'title' in subject ? subject.title : subject.kind === 'problem' ? subject.path : subject.summary,
  subject,
  ...more,
});

/** The subjects of these todos that are of one kind. */
export const subjectsOf = <Kind extends Subject['kind']>(todos: readonly Todo[], kind: Kind) =>
  todos.flatMap(({ subject }) =>
    subject.kind === kind ? (subject as Extract<Subject, { kind: Kind }>) : [],
  );
