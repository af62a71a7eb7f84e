import type { StoreApi } from 'zustand';
import { Refusal } from '../../lib/base/errors.ts';
import type { CheckForm } from '../../rules/constraints/form.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Notice, State } from './state.ts';

/** A task in the key queue. Later keys wait until it finishes. */
export type Effect = () => unknown;

/** The callbacks of the open dialog. */
export interface Answers {
  /** For a menu, by the option's index. For a confirmation or a pair, by the key. */
  choices?: Record<string, Effect | undefined>;
  submitText?(text: string): unknown;
  submitTicks?(ticked: ReadonlySet<number>): unknown;
  /** The checklist's title, where it depends on the ticks. */
  titleOfTicks?(ticked: ReadonlySet<number>): string;
  submitForm?(form: CheckForm): unknown;
}

/** Measurements and functions that the Ink side provides. */
export interface Terminal {
  listRows: number;
  detailRows: number;
  isTooSmall: boolean;
  /** How many of the open confirmation's lines have been drawn in full. */
  linesSeen: number;
  /** Hands the terminal to another program while `run` runs. */
  lend(run: () => Promise<void>): Promise<void>;
  /** Asks the terminal to put this on the clipboard. */
  copy(text: string): void;
  /** Ends the app, with the error if one is given. */
  exit(error?: unknown): void;
}

export interface Analyzer {
  /** Updates the analysis, and waits for it only if the store is small. */
  refresh(): Promise<void>;
  /** Waits until the analysis is up to date, for decisions that must not use a stale one. */
  settle(): Promise<void>;
  stop(): void;
}

interface Overview {
  /** Brings the rows up to date after the user's own decision, and moves on from what it settled. */
  recount(): Promise<void>;
}

/** What an action works with: the state, and the parts of the app that are not data. */
export interface App {
  ui: StoreApi<State>;
  workspace: Workspace;
  terminal: Terminal;
  analyzer: Analyzer;
  overview: Overview;
  answers: Answers;
  /** Abort the running background job, the trial of a check, and the reader. */
  running: { job?: AbortController; trial?: AbortController; asking?: AbortController };
  /** Adds an effect to the key queue. */
  enqueue(effect: Effect): Promise<void>;
  /** Decision keys pressed before `until` are refused with `text`: the user cannot have seen the selection. */
  surprise: { until: number; text: string } | null;
  /** The `performance.now()` time of the key being handled. */
  pressedAt: number;
  /** A note or reason whose decision was refused, offered again in the next prompt. */
  unsent: string;
}

export const notify = (app: App, tone: Notice['tone'], text: string): void =>
  app.ui.setState({ notice: { tone, text } });

export const clearPicks = (app: App): void => app.ui.setState({ picked: new Set() });

/** Shows a Refusal. Any other error is a bug, and ends the app. */
export const reportError = (app: App, error: unknown): void =>
  error instanceof Refusal ? notify(app, 'refused', error.message) : app.terminal.exit(error);
