// Runs the built program once for each request, without starting Node and compiling the bundle each time.
// Every run evaluates the bundle anew, so it shares no state with the one before.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Script } from 'node:vm';
import { receive, send } from './runner-channel.js';

const MAX_BYTES = 220e6;
const [requests, answers] = [fs.openSync(process.argv[2], 'r'), fs.openSync(process.argv[3], 'w')];
const { exit } = process;
const { writeFileSync } = fs;
const { setTimeout } = globalThis;
const sinceStart = performance.now.bind(performance);
const programs = new Map();
let run;

function programIn(filename) {
  if (!programs.has(filename)) {
    const cachedData = fs.existsSync(`${filename}.cache`) ? fs.readFileSync(`${filename}.cache`) : undefined;
    const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
    programs.set(filename, script.runInThisContext());
  }
  return programs.get(filename);
}

function start({ bundle, argv, env, cwd, input, hookInput }) {
  run = { stdout: [], stderr: [], timers: [], startedAt: sinceStart() };
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  Object.assign(process, { argv, exitCode: undefined });
  const stdin = Readable.from([Buffer.from(input, 'base64')]);
  Object.defineProperty(process, 'stdin', { value: stdin, configurable: true });
  process.once('beforeExit', () => end());
  programIn(bundle)(createRequire(bundle), bundle, hookInput);
}

async function end(status = process.exitCode ?? 0) {
  process.emit('exit', status);
  for (const timer of run.timers) clearTimeout(timer);
  for (const event of ['beforeExit', 'exit', 'SIGINT', 'SIGTERM', 'SIGHUP'])
    process.removeAllListeners(event);
  process.stdout.removeAllListeners('error');
  const [stdout, stderr] = [run.stdout, run.stderr].map((chunks) => Buffer.concat(chunks).toString());
  // A child that has just ended is listed until the next turn of the event loop.
  await nextTurn();
  await nextTurn();
  // A real exit ends whatever is still under way, so then this process must end too.
  // So does one that has grown, as it takes long to start git from it.
  const isSpent = process.getActiveResourcesInfo().length > 0 || process.memoryUsage.rss() > MAX_BYTES;
  send(answers, { status, stdout, stderr, isSpent });
  if (isSpent) exit();
  startNext();
}

const startNext = () => start(receive(requests) ?? exit());

for (const name of ['stdout', 'stderr'])
  process[name].write = (chunk, ...rest) => {
    run[name].push(Buffer.from(chunk));
    process.nextTick(rest.find((each) => typeof each === 'function') ?? (() => {}));
    return true;
  };
fs.writeFileSync = (file, ...rest) =>
  file === 1 ? process.stdout.write(rest[0]) : writeFileSync(file, ...rest);
globalThis.setTimeout = (...args) => run.timers[run.timers.push(setTimeout(...args)) - 1];
performance.now = () => sinceStart() - run.startedAt;
process.exit = end;
startNext();
