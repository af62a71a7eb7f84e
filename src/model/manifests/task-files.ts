// Reads the tasks of make, just, Task and mise. A name with `%` stands for every task that it matches.

import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { groupsOf } from '../../lib/base/groups.ts';
import { isObject, parserOf, toList } from '../../lib/formats/lenient-fields.ts';
import type { Manifest } from './manifest.ts';

const MAKE_VARIABLE = /^(?:export +)?(\w+)[ \t]*[:?+]*=[ \t]*(.*)/gm;
const MAKE_RULE = /^([^\s#:=][^#:=\n]*?)(?<!\\)::?(?![:=])(.*(?:\n+\t.*)*)/gm;
const MAKE_EXPANSION = /\$[({]([^(){}]*)[)}]/g;
/** Stands for the colon in a name such as `test\:unit`, while the rule is split at its own. */
const ESCAPED_COLON = '\0';

export function makefile(text: string): Manifest {
  const source = text.replace(/\\\n\s*/g, ' ').replaceAll('\\:', ESCAPED_COLON);
  const variables = new Map<string, string>();
  const expanded = (words: string) => words.replace(MAKE_EXPANSION, (_, name) => variables.get(name) ?? '%');
  for (const [line, name = '', value = ''] of source.matchAll(MAKE_VARIABLE))
    variables.set(name, `${line.includes('+=') ? `${variables.get(name) ?? ''} ` : ''}${expanded(value)}`);
  const tasks = [...source.matchAll(MAKE_RULE)].flatMap(([, names = '', recipe = '']) =>
    expanded(names)
      .split(/\s+/)
      // A bare `%` is a rule of last resort or a computed file name, and no task that a text could name.
      .filter((name) => /\w/.test(name) && !name.startsWith('.'))
      .map((name): [string, string] => [
        name.replaceAll(ESCAPED_COLON, ':'),
        expanded(recipe.replace(/#.*/g, '')).trim().replaceAll('$@', name),
      ]),
  );
  // A target can have several lines, of which one sets its variables.
  const linesByName = groupsOf(tasks, ([name]) => name);
  return {
    tasks: new Map(
      [...linesByName].map(([name, lines]) => [name, lines.map(([, recipe]) => recipe).join('\n')]),
    ),
  };
}

const JUST_RECIPE =
  /^(?:alias +([\w-]+) *:=|@?([A-Za-z_][\w-]*)( (?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*)?:(?!=))(.*(?:\n+[ \t].*)*)/gm;

export const justfile = (source: string): Manifest => ({
  tasks: new Map(
    [...source.matchAll(JUST_RECIPE)].map(([, alias, name, parameters = '', recipe = '']) => [
      alias ?? name ?? '',
      (parameters + recipe).trim(),
    ]),
  ),
});

const parseTables = parserOf(() => {
  const table = z.record(z.string(), z.unknown()).catch({});
  return z.object({ tasks: table, includes: table, task_config: table });
});

/** Any other key, such as `env` or `dir`, is part of what a task does. */
const ONLY_DESCRIBE = ['desc', 'description', 'summary', 'label', 'alias', 'aliases', 'silent'];

/** What each task of a table does, under its name and each of its aliases. */
const recipesIn = (tasks: Record<string, unknown>): [string, string][] =>
  Object.entries(tasks).flatMap(([name, task]) =>
    [name.replaceAll('*', '%'), ...toList(isObject(task) ? (task.aliases ?? task.alias) : null)].map(
      (each): [string, string] => [
        each,
        JSON.stringify(
          isObject(task) ? Object.entries(task).filter(([key]) => !ONLY_DESCRIBE.includes(key)) : task,
        ),
      ],
    ),
  );

export function taskfile(source: string): Manifest {
  const { tasks, includes } = parseTables(parseYaml(source, { logLevel: 'error' }));
  const included = Object.entries(includes).map(([name, include]): [string, string] => [
    isObject(include) && include.flatten ? '%' : `${name}:%`,
    '',
  ]);
  return { tasks: new Map([...recipesIn(tasks), ...included]) };
}

export function miseToml(source: string): Manifest {
  const { tasks, task_config } = parseTables(parseToml(source));
  const recipes = new Map(recipesIn(tasks));
  return { tasks: task_config.includes ? recipes.set('%', '') : recipes };
}
