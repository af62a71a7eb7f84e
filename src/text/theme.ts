import { Chalk } from 'chalk';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
export const isColourful =
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && TERM !== 'dumb');

// Only the sixteen basic colours, which the user's theme has made readable on its own background.
const chalk = new Chalk({ level: isColourful ? 1 : 0 });

export type Style = (text: string) => string;

/** Styles by meaning. Wherever one carries information, a word or a mark does too. */
export const theme = {
  plain: (text) => text,
  strong: chalk.bold,
  emphasis: chalk.italic,
  muted: chalk.dim,
  struck: chalk.strikethrough,
  link: chalk.underline,
  heading: chalk.bold.blue,
  code: chalk.cyan,
  key: chalk.bold.cyan,
  focus: chalk.cyan,
  selected: chalk.inverse,
  changed: chalk.bold.red,
  good: chalk.green,
  // Yellow is the one basic colour that is faint on white, so it is always bold.
  warning: chalk.bold.yellow,
  danger: chalk.red,
  gold: chalk.bold.yellow,
  silver: chalk.cyan,
  bronze: chalk.magenta,
  discard: chalk.dim,
} satisfies Record<string, Style>;
