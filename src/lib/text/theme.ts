import { Chalk, type ColorName } from 'chalk';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const isTerminal = process.stdout.isTTY && TERM !== 'dumb';
export const isStyled = FORCE_COLOR && !NO_COLOR ? FORCE_COLOR !== '0' : isTerminal;

// Only the sixteen basic colours, which the user's theme has made readable on its own background.
const chalk = new Chalk({ level: isStyled ? 1 : 0 });

/** `NO_COLOR` leaves bold, dim and inverse text as they are. */
const coloured = (colour: ColorName, base = chalk): Style => (NO_COLOR ? base : base[colour]);

export type Style = (text: string) => string;

/** Each colour has one meaning. Wherever it carries information, a word or a mark does too. */
export const theme = {
  plain: (text) => text,
  strong: chalk.bold,
  emphasis: chalk.italic,
  muted: chalk.dim,
  struck: chalk.strikethrough,
  link: chalk.underline,
  heading: chalk.bold,
  selected: chalk.inverse,
  // Cyan: the focus, and key names.
  key: coloured('cyan', chalk.bold),
  focus: coloured('cyan'),
  // Blue: code, files and amounts.
  // Code has no backticks around it, so without colour it needs another look.
  code: NO_COLOR ? chalk.bold : chalk.blueBright,
  amount: coloured('blueBright'),
  // Magenta: new, or different.
  changed: coloured('magenta', chalk.bold),
  // Green: settled.
  good: coloured('green'),
  // Yellow: worth a look. It is the one basic colour that is faint on white, so it is always bold.
  warning: coloured('yellow', chalk.bold),
  // Red: held back, refused or removed.
  danger: coloured('red'),
  // A tier is a rank, not a warning, so it has a weight and no colour.
  gold: chalk.bold,
  silver: (text) => text,
  bronze: chalk.dim,
  discard: chalk.dim.italic,
} satisfies Record<string, Style>;
