import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { withUnixLines } from './content.ts';
import { messageOf, Unreadable } from './errors.ts';
import { parseJsonObject } from './json.ts';
import { number, text, word } from './lenient.ts';
import { LIMITS } from './limits.ts';

/** In the order in which they count. */
export const GOAL_FILES = ['GOALS.md', 'GOALS.yaml', 'GOALS.yml'];

const goalSchema = z.object({
  id: text,
  description: text,
  check: text.transform((check) => check.trim()),
  weight: number.transform((weight) =>
    weight !== null && weight >= 1 && weight <= 10 ? Math.round(weight) : 5,
  ),
});

export type Goal = z.infer<typeof goalSchema>;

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

function gatesTable(source: string): unknown[] {
  const section = /^#+\s*gates\b.*\n([\s\S]*?)(?=^#|(?![\s\S]))/im.exec(source)?.[1] ?? '';
  const [header = [], ...rows] = section
    .split('\n')
    .filter((line) => line.includes('|') && !/^[\s|:-]+$/.test(line))
    .map(cellsOf);
  return rows.map((row) =>
    Object.fromEntries(header.map((name, column) => [name.replaceAll('*', '').toLowerCase(), row[column]])),
  );
}

function yamlGoals(source: string): unknown {
  try {
    return parseYaml(source, { maxAliasCount: LIMITS.yamlAliases, logLevel: 'error' })?.goals ?? [];
  } catch (error) {
    throw new Unreadable(
      `is not valid YAML: ${messageOf(error).split('\n')[0]?.replace(/:$/, '')}. Mend it.`,
    );
  }
}

export function parseGoals(path: string, source: string): Goal[] {
  const text = withUnixLines(source);
  const goals = z.array(goalSchema).safeParse(path.endsWith('.md') ? gatesTable(text) : yamlGoals(text));
  if (!goals.success) throw new Unreadable('has "goals" that are not a list of id and check. Mend it.');
  return goals.data.filter(({ id, check }) => id !== '' && check !== '');
}

const baselineSchema = z.object({ goals: z.array(z.object({ goal_id: text, result: word })).catch([]) });

/** The ids of the goals that passed in a stored run. */
export const passingInBaseline = (source: string): string[] =>
  baselineSchema
    .parse(parseJsonObject(source))
    .goals.flatMap(({ goal_id, result }) => (result === 'pass' ? goal_id : []));
