/** The text as part of a regular expression that matches just it. */
export const asLiteral = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
