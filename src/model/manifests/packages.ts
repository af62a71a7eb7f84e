// Reads package manifests. Each parser throws if its file is not valid.

import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { parseJson } from '../../lib/formats/json.ts';
import { block, isObject, list, parserOf, text, toText } from '../../lib/formats/lenient-fields.ts';
import type { Manifest } from './manifest.ts';

type Entry = [name: string, value: string];

/** A table of strings, or of tables that hold the string under `key`. */
const table = (key: string) =>
  z.transform((value): Entry[] =>
    Object.entries(isObject(value) ? value : {}).map(([name, each]) => [
      name,
      toText(isObject(each) ? each[key] : each),
    ]),
  );

/** Of two entries for one name, the first counts. */
const mapOf = (...lists: (readonly Entry[] | undefined)[]) =>
  new Map(lists.flatMap((entries) => entries ?? []).reverse());

const matchesOf = (source: string, pattern: RegExp): Entry[] =>
  [...source.matchAll(pattern)].map(([, name = '', value = '']) => [name, value]);

const withRanges = (entries: readonly Entry[] | undefined, rangeOf: (written: string) => string): Entry[] =>
  (entries ?? []).map(([name, written]) => [name, rangeOf(written)]);

const atLeast = (version: string) => version && `>=${version}`;
/** Cargo reads a bare version as npm reads one with a caret. */
const caretByDefault = (range: string) => range.replace(/^(?=\d)/, '^').replaceAll(',', ' ');

/** Converts the ranges of Python and Ruby. `~= 1.2` and `~> 1.2` let the last number grow. */
const fromClauses = (range: string): string =>
  range
    .split(',')
    .map((clause) => clause.replace(/\s/g, ''))
    .filter((clause) => !clause.startsWith('!='))
    .map((clause) =>
      clause
        .replace(/^==/, '')
        .replace(/^~[=>](?=\d+\.\d+\.)/, '~')
        .replace(/^~[=>](0\.\d+)$/, '>=$1 <1')
        .replace(/^~[=>]/, '^'),
    )
    .join(' ');

const REQUIREMENT = /^\s*([A-Za-z][\w.-]*)(?:\[[^\]]*\])?[ \t]*([<>=~!][^;#\\\n]*)?/gm;
const requirementsIn = (source: string) => withRanges(matchesOf(source, REQUIREMENT), fromClauses);

const parsePackageJson = parserOf(() =>
  z.object({
    name: text,
    scripts: table('command'),
    tasks: table('command'),
    engines: table('version'),
    dependencies: table('version'),
    devDependencies: table('version'),
    optionalDependencies: table('version'),
    peerDependencies: table('version'),
    require: table('version'),
    'require-dev': table('version'),
    packageManager: text,
  }),
);

/** A script's `pre` and `post` scripts are part of what it does. */
function withHooks(scripts: readonly Entry[]): Entry[] {
  const byName = new Map(scripts);
  return scripts.map(([name]) => [
    name,
    ['pre', '', 'post'].flatMap((hook) => byName.get(hook + name) ?? []).join('\n'),
  ]);
}

/** Also reads `deno.json` and `composer.json`, whose keys do not clash with npm's. */
export function packageJson(source: string): Manifest {
  const { name, scripts, tasks, packageManager, ...dependencies } = parsePackageJson(parseJson(source));
  const [manager = '', version = ''] = packageManager.split(/[@+]/);
  return {
    name,
    manager,
    tasks: mapOf(withHooks(scripts), tasks),
    versions: mapOf(manager ? [[manager, version]] : [], ...Object.values(dependencies)),
  };
}

const parseCargo = parserOf(() => {
  const project = block({ name: text, 'rust-version': text });
  const dependencies = table('version');
  return z.object({
    package: project,
    workspace: block({ package: project, dependencies }),
    dependencies,
    'dev-dependencies': dependencies,
    'build-dependencies': dependencies,
  });
});

export function cargoToml(source: string): Manifest {
  const { package: own, workspace, ...others } = parseCargo(parseToml(source));
  const rust = own?.['rust-version'] || workspace?.package?.['rust-version'];
  const crates = [workspace?.dependencies ?? [], ...Object.values(others)].flat();
  return {
    name: own?.name,
    versions: mapOf(rust ? [['rust', atLeast(rust)]] : [], withRanges(crates, caretByDefault)),
  };
}

const parsePyproject = parserOf(() => {
  const [dependencies, scripts] = [table('version'), table('cmd')];
  const group = z.record(z.string(), z.object({ dependencies })).catch({});
  return z.object({
    project: block({
      name: text,
      'requires-python': text,
      dependencies: list,
      'optional-dependencies': dependencies,
      scripts,
    }),
    'dependency-groups': dependencies,
    tool: block({
      poetry: block({ name: text, dependencies, 'dev-dependencies': dependencies, group, scripts }),
      uv: block({ 'dev-dependencies': list }),
      pdm: block({ scripts }),
      poe: block({ tasks: scripts }),
    }),
  });
});

export function pyprojectToml(source: string): Manifest {
  const { project, tool, 'dependency-groups': groups } = parsePyproject(parseToml(source));
  const { poetry, uv, pdm, poe } = tool ?? {};
  const requirements = [
    ...(project?.['requires-python'] ? [`python${project['requires-python']}`] : []),
    ...(project?.dependencies ?? []),
    ...(uv?.['dev-dependencies'] ?? []),
    ...[...(project?.['optional-dependencies'] ?? []), ...groups].map(([, lines]) => lines),
  ];
  const ofPoetry = [
    ...(poetry?.dependencies ?? []),
    ...(poetry?.['dev-dependencies'] ?? []),
    ...Object.values(poetry?.group ?? {}).flatMap(({ dependencies }) => dependencies),
  ];
  return {
    name: project?.name || poetry?.name,
    tasks: mapOf(project?.scripts, poetry?.scripts, pdm?.scripts, poe?.tasks),
    versions: mapOf(requirementsIn(requirements.join('\n')), withRanges(ofPoetry, fromClauses)),
  };
}

export const requirementsTxt = (source: string): Manifest => ({ versions: mapOf(requirementsIn(source)) });

const parsePubspec = parserOf(() =>
  z.object({
    name: text,
    environment: table('version'),
    dependencies: table('version'),
    dev_dependencies: table('version'),
  }),
);

export function pubspecYaml(source: string): Manifest {
  const { name, environment, ...others } = parsePubspec(parseYaml(source, { logLevel: 'error' }));
  const runtimes = environment.map(([key, range]): Entry => [key === 'sdk' ? 'dart' : key, range]);
  return { name, versions: mapOf(runtimes, ...Object.values(others)) };
}

export const goMod = (source: string): Manifest => ({
  versions: mapOf(
    withRanges(matchesOf(source, /^(go) +(\d[\d.]*)/gm), atLeast),
    matchesOf(source, /^(?:require +|[ \t]+)(\w\S+) +v(\d[\d.]*)(?!.*\/\/ indirect)/gm),
  ),
});

export const gemfile = (source: string): Manifest => ({
  versions: mapOf(
    withRanges(matchesOf(source, /^(ruby)[ (]+["']([^"']+)/gm), fromClauses),
    withRanges(matchesOf(source, /^\s*gem[ (]+["']([^"']+)["'](?:, *["']([^"']+))?/gm), fromClauses),
  ),
});

const SWIFT_PACKAGE =
  /^\s*\.package\([^)]*?url: *"[^"]*\/([^/"]+\/[^/"]+?)(?:\.git)?"[^"()]*(?:\(from: *)?(?:"(\d[\d.]*)")?/gm;

export const packageSwift = (source: string): Manifest => ({
  versions: mapOf(withRanges(matchesOf(source, SWIFT_PACKAGE), caretByDefault)),
});

/** For a file that holds only the version of one runtime, such as `.nvmrc`. */
export const pinOf =
  (runtime: string) =>
  (source: string): Manifest => ({ versions: new Map([[runtime, /^v?(\d[\d.]*)/.exec(source)?.[1] ?? '']]) });
