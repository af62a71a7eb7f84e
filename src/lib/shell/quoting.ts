/** A path as one word of a command line. */
export const asShellWord = (path: string): string =>
  /^[\w./+@~-]+$/.test(path) ? path : JSON.stringify(path);
