const PATH =
  /(?<![\w./~$@:<{*\\-])(?:\.\/)?((?:[\w.@-]{1,80}\/){1,12}[\w.-]{1,80}\.[a-z][a-z\d]{0,5})(?![\w/*{<-])/g;
/** Stand-ins, what is built or installed, and the store's own files, which are often not committed. */
const NOT_OURS =
  /(?:^|\/)(?:\.\.|\.agents|\.git|node_modules|vendor|dist|build|out|target|tmp|path\/to|foo|bar|example)(?:[/.]|$)|YYYY|NNN|XXX/;

/** The repository files that a text names by a relative path. */
export const filesNamedIn = (text: string): string[] =>
  text.includes('/')
    ? [...new Set([...text.matchAll(PATH)].map(([, path = '']) => path))].filter(
        (path) => !NOT_OURS.test(path),
      )
    : [];
