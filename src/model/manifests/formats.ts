// The files that assay reads as manifests. To add one, add a row here.

import { posix } from 'node:path';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import type { Manifest } from './manifest.ts';
import {
  cargoToml,
  gemfile,
  goMod,
  packageJson,
  packageSwift,
  pinOf,
  pubspecYaml,
  pyprojectToml,
  requirementsTxt,
} from './packages.ts';
import { editorconfigSettingsIn, settingsIn } from './style-settings.ts';
import { justfile, makefile, miseToml, taskfile } from './task-files.ts';

/** What runs a manifest's tasks. `node` stands for npm and its rivals, and `python` for uv and its rivals. */
export type Runner = 'node' | 'deno' | 'composer' | 'python' | 'make' | 'just' | 'task' | 'mise';

export type StyleLanguage = 'javascript' | 'python' | 'rust' | 'go' | 'swift' | 'c';

interface ManifestFormat {
  /** Tested against the file's name. */
  names: RegExp;
  parse(source: string): Manifest;
  runner?: Runner;
  listsDependencies?: boolean;
  /** The language that its style settings are for. Unset if they are for all. */
  language?: StyleLanguage;
}

const style = (source: string): Manifest => ({ settings: settingsIn(source) });

const FORMATS: readonly ManifestFormat[] = [
  {
    names: /^package\.json$/,
    runner: 'node',
    listsDependencies: true,
    language: 'javascript',
    parse: (source) => ({
      ...packageJson(source),
      ...style(/"prettier"\s*:\s*\{[^}]*/.exec(source)?.[0] ?? ''),
    }),
  },
  {
    names: /^deno\.json$/,
    runner: 'deno',
    language: 'javascript',
    parse: (source) => ({ ...packageJson(source), ...style(source) }),
  },
  { names: /^composer\.json$/, runner: 'composer', listsDependencies: true, parse: packageJson },
  {
    names: /^pyproject\.toml$/,
    runner: 'python',
    listsDependencies: true,
    language: 'python',
    parse: (source) => ({ ...pyprojectToml(source), ...style(source) }),
  },
  { names: /^requirements[\w.-]*\.txt$/, listsDependencies: true, parse: requirementsTxt },
  { names: /^Cargo\.toml$/, listsDependencies: true, parse: cargoToml },
  { names: /^go\.mod$/, listsDependencies: true, parse: goMod },
  { names: /^Gemfile$/, listsDependencies: true, parse: gemfile },
  { names: /^Package\.swift$/, listsDependencies: true, parse: packageSwift },
  { names: /^pubspec\.yaml$/, listsDependencies: true, parse: pubspecYaml },
  { names: /^\.(?:nvmrc|node-version)$/, parse: pinOf('node') },
  { names: /^\.python-version$/, parse: pinOf('python') },
  { names: /^\.ruby-version$/, parse: pinOf('ruby') },
  { names: /^(?:GNU)?[Mm]akefile(?:\.\w+)?$|\.(?:mk|make)$/, runner: 'make', parse: makefile },
  { names: /^\.?[Jj]ustfile$|\.just$/, runner: 'just', parse: justfile },
  { names: /^[Tt]askfile(?:\.dist)?\.ya?ml$/, runner: 'task', parse: taskfile },
  { names: /^\.?mise(?:\.\w+)?\.toml$/, runner: 'mise', parse: miseToml },
  {
    names:
      /^(?:\.(?:prettier|eslint|oxfmt)rc(?:\.\w+)?|(?:prettier|eslint)\.config\.\w+|biome\.jsonc?|tsconfig[\w.]*\.json)$/,
    language: 'javascript',
    parse: style,
  },
  { names: /^(?:\.?ruff\.toml|\.flake8|setup\.cfg|tox\.ini|\.?pylintrc)$/, language: 'python', parse: style },
  { names: /^\.?rustfmt\.toml$/, language: 'rust', parse: style },
  { names: /^\.golangci\.ya?ml$/, language: 'go', parse: style },
  { names: /^\.(?:swiftlint\.yml|swift-format)$/, language: 'swift', parse: style },
  { names: /^\.clang-format$/, language: 'c', parse: style },
  { names: /^\.editorconfig$/, parse: (source) => ({ settings: editorconfigSettingsIn(source) }) },
];

const formatNamed = memoizeRecent(
  (name: string) => FORMATS.find(({ names }) => names.test(name)) ?? null,
  4096,
);

export const manifestFormatOf = (path: string): ManifestFormat | null => formatNamed(posix.basename(path));

/** Null if the text is not valid, as in the middle of an edit or a merge. It then proves nothing. */
export function parseManifest(path: string, text: string): Manifest | null {
  try {
    return manifestFormatOf(path)?.parse(withUnixLines(text)) ?? null;
  } catch {
    return null;
  }
}
