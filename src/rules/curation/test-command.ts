import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { NODE_LOCKS } from '../../model/manifests/lock-files.ts';

export interface TestCommand {
  command: string;
  /** The scripts that the command runs, if a project file lists them. The user agrees to these too. */
  runs?: string;
}

/** Reads a file in the repository's root, or returns null. */
type ReadRootFile = (name: string) => string | null;

function packageScript(read: ReadRootFile): TestCommand | null {
  let scripts: unknown;
  try {
    scripts = JSON.parse(read('package.json') ?? '{}')?.scripts;
  } catch {
    return null;
  }
  const script = (name: string) => (isObject(scripts) ? toText(scripts[name]) : '');
  if (script('test') === '' || script('test').includes('no test specified')) return null;
  const isLocked = (name: keyof typeof NODE_LOCKS) => NODE_LOCKS[name].some((lock) => read(lock) !== null);
  const manager = (['pnpm', 'yarn', 'bun'] as const).find(isLocked) ?? 'npm';
  return {
    // `bun test` would start Bun's own runner.
    command: manager === 'bun' ? 'bun run test' : `${manager} test`,
    runs: ['pretest', 'test', 'posttest'].map(script).filter(Boolean).join(' && '),
  };
}

const BY_FILE: [file: string, pattern: RegExp, command: string][] = [
  ['Makefile', /^test\s*:/m, 'make test'],
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['pytest.ini', /^/, 'pytest'],
  ['conftest.py', /^/, 'pytest'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['pom.xml', /^/, 'mvn test'],
  ['gradlew', /^/, './gradlew test'],
  ['mix.exs', /^/, 'mix test'],
];

export function detectTestCommand(read: ReadRootFile): TestCommand | null {
  const match = BY_FILE.find(([file, pattern]) => {
    const text = read(file);
    return text !== null && pattern.test(text);
  });
  return packageScript(read) ?? (match ? { command: match[2] } : null);
}
