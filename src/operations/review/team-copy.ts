import type { Lesson } from '../../model/lessons/lesson.ts';
import { planShare } from '../../rules/review/team-copy.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** Copies a lesson from another store into the pool. */
export const shareLesson = (caller: Caller, lesson: Lesson): Change =>
  changeOf(caller, planShare(caller.snapshot, lesson, caller.actor));
