// Which files count when a name is looked for in the code.

/** Prose holds the rules themselves. Release notes, lock files, data and build output name whatever there once was. */
const NOT_CODE =
  /(?:^|\/)(?:\.agents|\.context|\.beads|node_modules)\/|(?:^|\/)(?:v?\d+(?:\.\d+)+|changelog|changes|news|history)$|(?:\.\w*rules|-lock\.\w+|\.min\.js|\.(?:mdx?|mdc|markdown|rst|adoc|txt|jsonl|log|lockb?|sum|map|snap|patch|diff|csv|tsv|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|mp[34]|wav|zip|gz|jar|wasm|bin|so|dll))$/i;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|go|rs|java|kts?|scala|swift|dart|php|cs|[ch](?:pp|c|xx)?|mm?|exs?|lua|zig|sol|sh|proto|graphql|prisma)$/;
const ENV_SAMPLE = /(?:^|\/)\.?env\b[\w.-]*$/;
const PACKAGE_MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml)$/;
const TEST_FILE = /(?:^|\/)test_[^/]*$|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$/;
const TEST_FOLDER = /(?:^|\/)_*(?:tests?|specs?|e2e|mocks?|fixtures?|testdata)_*\//i;
/** What these declare is a library's, or a sample's. */
const FOREIGN = /(?:^|\/)(?:vendor|third.party|dist|build|examples?)\/|\.d\.ts$/;

export const isCode = (path: string): boolean => !NOT_CODE.test(path);

export const isTest = (path: string): boolean => TEST_FILE.test(path) || TEST_FOLDER.test(path);

/** What a file can declare: identifiers and routes, environment variables, or a package. */
export function sourceKindOf(path: string): 'code' | 'variables' | 'package' | null {
  if (SOURCE.test(path)) return 'code';
  return ENV_SAMPLE.test(path) ? 'variables' : PACKAGE_MANIFEST.test(path) ? 'package' : null;
}

/** Whether a file's declarations are the project's own. Those of a single test are seen nowhere else. */
export const declaresForProject = (path: string): boolean =>
  isCode(path) && sourceKindOf(path) !== null && !TEST_FILE.test(path) && !FOREIGN.test(path);
