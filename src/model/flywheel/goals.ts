import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { messageOf, Unreadable } from '../../lib/base/errors.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { number, text, word } from '../../lib/formats/lenient-fields.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { parseMarkdown } from '../../lib/markdown/parse.ts';
import { sectionTree, subsectionsOf } from '../../lib/markdown/sections.ts';
import { tableRecords } from '../../lib/markdown/tables.ts';

/** In order of precedence. */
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

function gatesTable(source: string): unknown[] {
  const markdown = parseMarkdown(source);
  const gates = subsectionsOf(sectionTree(markdown)).find(({ heading }) =>
    /^gates\b/i.test(heading?.content ?? ''),
  );
  return tableRecords(markdown, gates?.blocks ?? []);
}

function yamlGoals(source: string): unknown {
  try {
    return parseYaml(source, { maxAliasCount: LIMITS.yamlAliases, logLevel: 'error' })?.goals ?? [];
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new Unreadable(`is not valid YAML: ${cause}. Fix it.`);
  }
}

export function parseGoals(path: string, source: string): Goal[] {
  const text = withUnixLines(source);
  const goals = z.array(goalSchema).safeParse(path.endsWith('.md') ? gatesTable(text) : yamlGoals(text));
  if (!goals.success) throw new Unreadable('has "goals" that are not a list of id and check. Fix it.');
  return goals.data.filter(({ id, check }) => id !== '' && check !== '');
}

const baselineSchema = z.object({ goals: z.array(z.object({ goal_id: text, result: word })).catch([]) });

/** The result of each goal in a stored run: pass, fail or skip. */
export const parseBaseline = (source: string): Map<string, string> =>
  new Map(
    baselineSchema.parse(parseJsonObject(source)).goals.map(({ goal_id, result }) => [goal_id, result]),
  );

export interface Directive {
  title: string;
  text: string;
}

/** The numbered headings under Directives in GOALS.md. */
export function parseDirectives(source: string): Directive[] {
  const section =
    /^##\s*directives\b.*\n([\s\S]*?)(?=^##?\s|(?![\s\S]))/im.exec(withUnixLines(source))?.[1] ?? '';
  return section
    .split(/^###\s*/m)
    .slice(1)
    .map((part) => {
      const [heading = '', ...rest] = part.split('\n');
      return { title: heading.replace(/^\d+[.)]\s*/, '').trim(), text: rest.join('\n').trim() };
    });
}
