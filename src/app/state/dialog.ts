// The dialogs, as plain data. Their callbacks are in `App.answers`.

import type { CheckForm } from '../../rules/constraints/form.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Line } from './line-editor.ts';

export interface MenuEntry {
  label: string;
  hint?: string;
  /** Shown under the menu while the cursor is on this entry. */
  preview?: readonly string[];
}

export type Dialog =
  | { kind: 'menu'; title: string; options: MenuEntry[]; cursor: number }
  | { kind: 'prompt'; title: string; line: Line }
  | {
      kind: 'confirm';
      title: string;
      lines: string[];
      scroll: number;
      /** The answers besides yes and no. */
      others?: { key: string; label: string }[];
      /** How many of the first lines must have been in view before a yes counts. */
      mustSee?: number;
    }
  | {
      kind: 'check';
      title: string;
      /** The edited constraint's id. Absent for a new draft. */
      edits?: string;
      /** The lesson that the check is drafted from. */
      source?: Knowledge;
      form: CheckForm;
      field: keyof CheckForm;
      /** The fields that the person has changed. */
      chosen: readonly string[];
      line: Line;
    }
  | { kind: 'palette'; line: Line; cursor: number }
  | { kind: 'search'; line: Line }
  | { kind: 'task'; line: Line }
  | { kind: 'info'; title: string; lines: string[]; scroll: number; isDiff?: boolean }
  | { kind: 'help'; scroll: number }
  | {
      kind: 'pair';
      heading: string;
      /** `others` are further items on the same subject, which are shown below it. */
      sides: { item: Knowledge; copies: number; others?: Knowledge[] }[];
      scroll: number;
      /** The keys that answer it. */
      keys: string[];
    }
  | {
      kind: 'checklist';
      title: string;
      /** The label of the yes key. */
      yes: string;
      /** `item` is shown under the list. A string is Markdown. */
      rows: { group: string; label: string; detail: string; item: Knowledge | string }[];
      ticked: ReadonlySet<number>;
      cursor: number;
      scroll: number;
      /** Set if it only adjusts the dialog that opened it. Leaving it in any way then submits the ticks. */
      isStep?: boolean;
    };

export type DialogOf<Kind extends Dialog['kind']> = Extract<Dialog, { kind: Kind }>;

export type Modal = Exclude<Dialog, { kind: 'search' | 'task' }>;

/** A search or a task is typed beside the list that it changes. Every other dialog covers the screen. */
export const isModal = (dialog: Dialog | null): dialog is Modal =>
  dialog !== null && dialog.kind !== 'search' && dialog.kind !== 'task';
