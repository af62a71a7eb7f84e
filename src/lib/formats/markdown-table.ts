const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) =>
      cell
        .trim()
        .replaceAll('\\|', '|')
        .replace(/^(`+)(.*)\1$/, '$2'),
    );

/** The rows of a Markdown table, by the names of its columns in lower case. */
export function tableRows(text: string): Record<string, string | undefined>[] {
  const [header = [], ...rows] = text
    .split('\n')
    .filter((line) => line.includes('|') && !/^[\s|:-]+$/.test(line))
    .map(cellsOf);
  return rows.map((row) =>
    Object.fromEntries(header.map((name, column) => [name.replaceAll('*', '').toLowerCase(), row[column]])),
  );
}
