/** What a person is asked before something is done. */
export interface Question {
  topic: 'flags' | 'reach' | 'copies' | 'lapse' | 'budget' | 'preview' | 'permission' | 'commands';
  lines: string[];
  /** The words that end it, where "Go ahead?" will not do. */
  prompt?: string;
  /** What a script gets without an answer: this refusal, or with null what it asked for. */
  refusal: string | null;
  /** Called after a yes that holds from now on. */
  remember?(): void;
}

/** A question that a script is spared. None, if there is nothing to say. */
export const askedOnScreen = (topic: Question['topic'], lines: string[]): Question[] =>
  lines.length > 0 ? [{ topic, lines, refusal: null }] : [];

/** A question that a script answers with `--yes`. None, if there is nothing to say. */
export const askedOfAll = (topic: Question['topic'], lines: string[], remember?: () => void): Question[] =>
  lines.length > 0
    ? [{ topic, lines, refusal: `${lines.join('\n')}\nAdd --yes to go ahead.`, remember }]
    : [];
