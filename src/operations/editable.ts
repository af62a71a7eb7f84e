// A text that a person may rewrite, in their editor or by giving the new one.

import { Refusal } from '../lib/base/errors.ts';
import { editText } from '../workspace/system/editor.ts';
import type { Caller } from './caller.ts';
import type { Change } from './change.ts';

export interface Editable {
  /** The name of the copy that the editor opens. */
  fileName: string;
  text: string;
  /** Where the editor opens, from 1. */
  line?: number;
  /** The text is a change even as it stands, so the editor must save it. */
  isDraft?: boolean;
  changeTo(text: string): Change;
}

/** Opens the text in the user's editor and passes the change to `commit`. If that fails, the text is saved to a file. */
export const editInEditor = <T>(
  { workspace }: Caller,
  { isDraft, changeTo, ...copy }: Editable,
  lendTerminal: (edit: () => Promise<void>) => Promise<void>,
  commit: (change: Change) => Promise<T>,
): Promise<T> =>
  editText(workspace.stateFolder, copy, lendTerminal, async (edited, wasSaved) => {
    if (isDraft && !wasSaved) throw new Refusal('The editor closed without saving, so nothing was changed.');
    return commit(changeTo(edited));
  });
