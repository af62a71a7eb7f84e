// Everything that a plan can do: who may do it, and how it is worded.

import type { Verb } from '../lessons/intent.ts';

/**
 * A person may do everything.
 * `unless-reviewed` is closed to agents where `review.required` is set, and `by-default` inside `assay work run` too.
 */
type OpenToAgents = 'always' | 'unless-reviewed' | 'by-default' | 'never';

export interface ActionRule {
  agents: OpenToAgents;
  /** The effect shown to the user, optionally by the first item's kind. Null if the summary is enough. */
  consequence: string | Partial<Record<'entry' | 'lesson' | 'constraint', string>> | null;
  /** The label under which the session's summary counts its items. */
  countedAs?: string;
  /** It adds lessons, which does not count against the tokens saved. */
  adds?: true;
  /** An agent may use it on what a person has kept, since rules, facts or the journal determine what it writes. */
  isDeterministic?: true;
  /** It moves text that people wrote, with any `@file` imports in it. */
  keepsImports?: true;
  /** It keeps no copy of what it removes, so it cannot be undone. */
  isFinal?: true;
}

const VERBS = {
  approve: {
    agents: 'never',
    done: 'Approved',
    countedAs: 'approved',
    consequence: 'live at the next tidy-up, or with p in Staged',
  },
  object: {
    agents: 'by-default',
    done: 'Held back',
    countedAs: 'held back',
    consequence: { entry: 'it waits until you approve it', lesson: 'still live, and last in the list' },
  },
  keep: {
    agents: 'never',
    done: 'Kept',
    countedAs: 'kept',
    consequence: { lesson: 'asked again only if it changes', constraint: 'enforced as before' },
  },
  stage: { agents: 'unless-reviewed', done: 'Staged', consequence: null },
  promote: {
    agents: 'unless-reviewed',
    isDeterministic: true,
    done: 'Promoted',
    countedAs: 'promoted',
    adds: true,
    consequence: 'now live in the Library',
  },
  restore: {
    agents: 'by-default',
    done: 'Restored',
    countedAs: 'restored',
    keepsImports: true,
    consequence: { entry: 'pending again', lesson: 'live again, where it was', constraint: 'a draft again' },
  },
  activate: {
    agents: 'never',
    done: 'Activated',
    countedAs: 'activated',
    consequence: "enforced wherever assay's hook runs",
  },
  retire: { agents: 'never', done: 'Retired', countedAs: 'retired', consequence: 'no longer enforced' },
  reject: {
    agents: 'by-default',
    done: 'Rejected',
    consequence: { entry: 'kept in Rejected', lesson: 'taken out, and kept in Rejected' },
  },
  edit: {
    agents: 'by-default',
    done: 'Edited',
    countedAs: 'edited',
    consequence: { entry: 'scored anew', lesson: 'agents get the new text' },
  },
  split: { agents: 'by-default', done: 'Split', adds: true, consequence: 'each is reviewed alone' },
} satisfies Record<Verb, ActionRule & { done: string }>;

const TABLE = {
  ...VERBS,

  instruct: {
    agents: 'by-default',
    countedAs: 'added',
    adds: true,
    consequence: 'agents load it with that file',
  },
  share: { agents: 'always', adds: true, consequence: 'it waits in the Pool' },
  merge: { agents: 'by-default', countedAs: 'merged', consequence: 'the former texts are kept' },
  move: { agents: 'by-default', countedAs: 'moved', keepsImports: true, consequence: null },
  supersede: { agents: 'by-default', consequence: 'what went is kept in Rejected' },
  follow: {
    agents: 'by-default',
    isDeterministic: true,
    countedAs: 'fixed',
    keepsImports: true,
    consequence: 'agents get the new text',
  },
  feedback: { agents: 'always', consequence: 'that moves its rank' },

  // Dismissing an alert.
  allow: { agents: 'never', countedAs: 'left as right', consequence: 'no longer flagged' },
  'both-stand': {
    agents: 'never',
    countedAs: 'left as they are',
    consequence: 'this pair is not asked again',
  },
  clear: { agents: 'never', consequence: 'served unmasked' },

  propose: { agents: 'always', consequence: null },
  accept: { agents: 'never', countedAs: 'accepted', consequence: null },
  adopt: { agents: 'never', countedAs: 'accepted', adds: true, consequence: 'now live in the Library' },
  decline: { agents: 'never', countedAs: 'dismissed', consequence: 'it does not come back' },

  curate: { agents: 'always', isDeterministic: true, adds: true, consequence: null },
  sweep: { agents: 'by-default', consequence: 'kept in Rejected' },

  draft: { agents: 'always', consequence: 'not enforced until you activate it' },
  compile: { agents: 'always', consequence: null },
  'add-finding': { agents: 'always', consequence: null },
  'keep-finding': { agents: 'never', consequence: null },
  'retire-finding': { agents: 'by-default', consequence: null },

  // What agents are given.
  pin: { agents: 'never', consequence: 'every agent gets it, whatever the task' },
  unpin: { agents: 'never', consequence: 'given only when it is relevant' },
  'class-on': { agents: 'never', consequence: null },
  'class-off': { agents: 'never', consequence: 'no agent gets it, and search still finds it' },
  'review-family': { agents: 'never', consequence: null },
  export: { agents: 'always', consequence: null },
  init: { agents: 'by-default', keepsImports: true, consequence: null },
  reach: { agents: 'by-default', keepsImports: true, consequence: null },
  uninstall: { agents: 'never', consequence: null },

  learn: { agents: 'always', consequence: null },
  confirm: { agents: 'always', consequence: null },
  prune: { agents: 'by-default', consequence: 'kept in Rejected' },
  sync: { agents: 'always', isDeterministic: true, consequence: null },

  'add-work': { agents: 'always', consequence: null },
  'claim-work': { agents: 'always', consequence: null },
  'release-work': { agents: 'always', consequence: null },
  'done-work': { agents: 'always', consequence: null },
  'fail-work': { agents: 'always', consequence: null },
  cycle: { agents: 'always', consequence: null },
  stop: { agents: 'always', consequence: null },
  resume: { agents: 'never', consequence: null },

  undo: { agents: 'by-default', isDeterministic: true, keepsImports: true, consequence: null },
  redo: { agents: 'by-default', keepsImports: true, consequence: null },
  repair: { agents: 'by-default', isDeterministic: true, keepsImports: true, consequence: null },
  migrate: { agents: 'by-default', consequence: null },
  redact: { agents: 'never', keepsImports: true, isFinal: true, consequence: null },
} satisfies Record<string, ActionRule>;

export type ActionName = keyof typeof TABLE;

export const ACTIONS: Readonly<Record<ActionName, ActionRule>> = TABLE;

export const pastTenseOf = (verb: Verb): string => VERBS[verb].done;

/** A journal or a log may name an action of another release. */
export const isActionName = (name: string): name is ActionName => Object.hasOwn(TABLE, name);

export const isVerb = (name: string): name is Verb => Object.hasOwn(VERBS, name);

export const isFinal = ({ action }: { action: string }): boolean =>
  isActionName(action) && ACTIONS[action].isFinal === true;
