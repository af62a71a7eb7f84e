/** What an agent is about to do to one file. */
export interface Edit {
  /** As the agent wrote it. */
  path: string;
  /** If no file has that path, the host takes the one whose path ends so. */
  isCompleted?: boolean;
  /** Where the file is now, if the edit moves it. */
  from?: string;
  /** Either the whole new text, or the replacements to make. */
  content?: string;
  replacements?: { old: string; new: string; isEverywhere?: boolean; isOfLines?: boolean }[];
}
