import { Chalk, type ColorName } from 'chalk';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const isTerminal = process.stdout.isTTY && TERM !== 'dumb';
const isStyled = FORCE_COLOR && !NO_COLOR ? FORCE_COLOR !== '0' : isTerminal;

// Only the sixteen basic colours, which the user's theme has made readable on its own background.
const chalk = new Chalk({ level: isStyled ? 1 : 0 });

/** `NO_COLOR` leaves bold, dim and inverse text as they are. */
const coloured = (colour: ColorName, base = chalk): Style => (NO_COLOR ? base : base[colour]);

export type Style = (text: string) => string;

/** Styles by meaning. Wherever one carries information, a word or a mark does too. */
export const theme = {
  plain: (text) => text,
  strong: chalk.bold,
  emphasis: chalk.italic,
  muted: chalk.dim,
  struck: chalk.strikethrough,
  link: chalk.underline,
  heading: coloured('blue', chalk.bold),
  code: coloured('cyan'),
  key: coloured('cyan', chalk.bold),
  focus: coloured('cyan'),
  selected: chalk.inverse,
  changed: coloured('red', chalk.bold),
  good: coloured('green'),
  // Yellow is the one basic colour that is faint on white, so it is always bold.
  warning: coloured('yellow', chalk.bold),
  danger: coloured('red'),
  gold: coloured('yellow', chalk.bold),
  silver: coloured('cyan'),
  bronze: coloured('magenta'),
  discard: chalk.dim,
} satisfies Record<string, Style>;
