// The checks that run.js makes inside its sandbox.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { lapsedSignInIsNamed, readerIsConfined } from './asking.js';
import { CLIENTS, converse, environmentOf, versionOf } from './clients.js';
import { callsFor, FOLDERS, PROJECT } from './conversations.js';
import { addSettings, filesByAssay, filesIn, LAYOUTS, layOut, placeIn } from './layouts.js';
import { ADDED, callsOf, editsOf, GIVEN, IMPORTING, PROMPT, STORE, shellCall } from './scenes.js';
import { LONG_FILE, namesByAssay, namesIn, SKILL_LAYOUTS } from './skills.js';
import { LESSON, SWITCHES, switchIn } from './switches.js';

const HOSTS = Object.keys(CLIENTS);
const recorded = {
  versions: Object.fromEntries(HOSTS.map((host) => [host, versionOf(host)])),
  events: {},
  loaded: {},
  hooked: {},
  listed: {},
};
const LABELS = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI', opencode: 'opencode' };
const newFolder = () => fs.mkdtempSync('/cases/case-');

const assay = (place, ...words) =>
  JSON.parse(
    execFileSync('/opt/bin/node', ['/opt/assay/assay.js', '--json', ...words], {
      cwd: place.root,
      env: environmentOf(place),
      stdio: 'pipe',
    }),
  );

const loadedIn = (place, host) => assay(place, 'context', 'loaded', '--host', host, '--from', place.from);

/** Puts an `assay` on the PATH that also keeps what its hook is sent. Gives a function that reads that. */
function tapHook(place) {
  place.bin = fs.mkdtempSync('/cases/bin-');
  const run = '/opt/bin/node /opt/assay/assay.js "$@"';
  const script = `#!/bin/sh\n[ "$1" = hook ] || exec ${run}\ntee "${place.bin}/event-$(date +%s%N)" | ${run}\n`;
  fs.writeFileSync(`${place.bin}/assay`, script, { mode: 0o755 });
  const read = (name) => fs.readFileSync(`${place.bin}/${name}`, 'utf8').replaceAll(place.root, '<root>');
  return () =>
    fs
      .readdirSync(place.bin)
      .filter((name) => name.startsWith('event-'))
      .sort()
      .map((name) => ({ ...JSON.parse(read(name)), transcript_path: undefined }));
}

async function lessonsArrive(host) {
  const place = placeIn(newFolder(), STORE);
  const events = tapHook(place);
  assay(place, 'library', 'pin', 'learnings/pinned');
  assay(place, 'init', '--yes', '--host', host);
  const requests = await converse(host, place, PROMPT, callsOf(place.root)[host]);
  const firstWith = (words) => requests.findIndex((request) => request.includes(words));
  assert.deepEqual(Object.values(GIVEN).map(firstWith), [0, 0, 1, 2]);
  assert.match(requests[0], /Other lessons, by title/);
  if (host === 'claude') {
    const own = requests.find(
      (request) => request.includes('Survey the hangar') && !request.includes(PROMPT),
    );
    for (const words of Object.values(GIVEN)) assert.ok(own.includes(words), `the subagent lacks "${words}"`);
  }
  recorded.events[host] = events();
}

async function exportArrives(host) {
  const place = placeIn(newFolder(), IMPORTING);
  assay(place, ...(host === 'opencode' ? ['init', '--yes'] : ['context', 'export']), '--host', host);
  const [request] = await converse(host, place, 'hello');
  assert.match(request, /learnings\/imports/);
  assert.doesNotMatch(request, /A private note/);
}

async function loadedAgrees(host, name) {
  const layout = LAYOUTS[name];
  const place = layOut(newFolder(), layout);
  const sent = filesIn((await converse(host, place, 'hello'))[0], layout);
  recorded.loaded[name] = { ...recorded.loaded[name], [host]: sent };
  assert.deepEqual(filesByAssay(loadedIn(place, host)), sent);
}

async function listedAgrees(host, name) {
  const { files, trust } = SKILL_LAYOUTS[name];
  const place = placeIn(newFolder(), files, { trust });
  const sent = namesIn((await converse(host, place, 'hello'))[0]);
  recorded.listed[name] = { ...recorded.listed[name], [host]: sent };
  assert.deepEqual(namesByAssay(loadedIn(place, host)), sent);
}

/** Each move's preview is compared with what the client sends, at the start and after it has read a file in src/. */
async function movedRuleArrives(host, to, ...more) {
  const place = placeIn(newFolder(), LONG_FILE);
  assay(place, 'context', 'reach', 'codex', 'gemini');
  fs.mkdirSync(`${place.root}/.opencode`);
  fs.writeFileSync(`${place.root}/opencode.json`, '{}');
  const { clients, pointer } = assay(place, 'library', 'move', 'AGENTS.md#Fares', '--to', to, ...more);
  const { how } = clients.find((client) => client.host === host);
  const read = callsOf(place.root)[host]?.[0] ?? {
    tool: 'read',
    input: { filePath: `${place.root}/src/fares.js` },
  };
  const [first, second] = await converse(host, place, 'hello', [read]);
  assert.match(first, /Answer in English/);
  assert.doesNotMatch(first, /Round a fare down/);
  assert.equal(/Round a fare down/.test(second), /^gets it when/.test(how), `The preview said: ${how}`);
  if (/pointer/.test(how)) assert.ok(first.includes(`[${to}]`) && pointer.includes(to));
  if (/skill/.test(how)) assert.match(first, /fare-rules/);
}

async function skillIsShared(host) {
  const skill = '---\nname: zq-ship\ndescription: Ships.\n---\nBody.\n';
  const place = placeIn(newFolder(), { ...LONG_FILE, '.claude/skills/zq-ship/SKILL.md': skill });
  assay(place, 'context', 'reach', ...HOSTS);
  const [request] = await converse(host, place, 'hello');
  assert.deepEqual(namesIn(request), ['zq-ship']);
  assert.equal(request.split('began on a pontoon').length, 2);
}

/** The alert says that a `#` cuts a description, unless a colon comes before it. Codex cuts it even then. */
async function commentCutsDescription(host) {
  const folder = host === 'claude' ? '.claude' : '.agents';
  const skill = (name, description) => ({
    [`${folder}/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nBody.\n`,
  });
  const place = placeIn(newFolder(), {
    ...skill('zq-cut', 'Posts to #zqlost now.'),
    ...skill('zq-whole', 'Chat: posts to #zqkept now.'),
  });
  const [request] = await converse(host, place, 'hello');
  assert.deepEqual(
    ['zq-cut', 'zqlost', 'zqkept'].map((word) => request.includes(word)),
    [true, false, host !== 'codex'],
  );
}

const DESTINATIONS = [
  ['.claude/rules/fares.md', '--glob', 'src/**'],
  ['src/AGENTS.md'],
  ['src/CLAUDE.md'],
  ['.claude/skills/fare-rules/SKILL.md'],
  ['.agents/skills/fare-rules/SKILL.md'],
  ['docs/fares.md'],
];

async function routeAgrees(name) {
  const { host } = SWITCHES[name];
  const place = switchIn(newFolder(), SWITCHES[name], assay);
  const arrived = (await converse(host, place, 'hello'))[0].includes(LESSON);
  recorded.hooked[name] = arrived;
  const { by, detail } = loadedIn(place, host).lessons_reach_it;
  assert.equal(
    by === 'hooks',
    arrived,
    `The lesson ${arrived ? 'arrived' : 'did not arrive'}. assay says: ${detail}`,
  );
}

/** Gemini CLI announces a compression before every turn, whether or not one follows, and nothing after one. */
async function compressionDropsTheStart() {
  const place = placeIn(newFolder(), STORE);
  const events = tapHook(place);
  assay(place, 'library', 'pin', 'learnings/pinned');
  assay(place, 'init', '--yes', '--no-mcp', '--host', 'gemini');
  const running = (command) => [{ hooks: [{ type: 'command', command }] }];
  const hooks = {
    PreCompress: running(`cat > "${place.bin}/event-$(date +%s%N)"`),
    // It compresses only what comes before a prompt. Refusing its first answer makes a second prompt.
    AfterAgent: running(
      `mkdir "${place.bin}/asked" 2>/dev/null || exit 0; echo '{"decision":"deny","reason":"Go on."}'`,
    ),
  };
  addSettings(place, { '.gemini/settings.json': { hooks } });
  const calls = [{ tokens: 600_000 }, shellCall('gemini', 'true')];
  const requests = await converse('gemini', place, 'hello', calls);
  const isCompressed = requests.map((request) => request.includes('Thanks for the additional context'));
  const hasStart = requests.map((request) => request.includes(GIVEN.start));
  const seen = events();
  recorded.compression = { events: seen, isCompressed, hasStart };
  assert.deepEqual([isCompressed[0], isCompressed.at(-1)], [false, true]);
  assert.deepEqual(
    hasStart,
    isCompressed.map((is) => !is),
  );
  const count = (name) => seen.filter((event) => event.hook_event_name === name).length;
  assert.deepEqual([count('SessionStart'), count('PreCompress')], [1, requests.length]);
}

async function sandboxIsNamed() {
  const place = placeIn(newFolder(), STORE);
  tapHook(place);
  const calls = [shellCall('codex', `assay add '${ADDED}'`)];
  const { input } = JSON.parse((await converse('codex', place, 'hello', calls)).at(-1));
  const { output } = input.findLast(({ type }) => type === 'function_call_output');
  assert.match(output, /read-only here.*outside the sandbox/);
}

/** How each client names a tool of our server. */
const mcpCall = (host, name, input) => ({
  tool: { claude: 'mcp__assay__', codex: '', gemini: 'mcp_assay_', opencode: 'assay_' }[host] + name,
  namespace: 'mcp__assay',
  input,
});

async function toolsReachThePool(host) {
  const place = placeIn(newFolder(), STORE);
  assay(place, 'init', '--yes', '--host', host);
  await converse(host, place, 'hello', [
    mcpCall(host, 'add_lesson', { text: ADDED }),
    mcpCall(host, 'propose', {
      kind: 'reject',
      ids: ['learnings/other-1'],
      reason: 'vague',
      why: 'No words.',
    }),
  ]);
  assert.equal(assay(place, 'pool', 'list').items.length, 1);
  assert.deepEqual(
    assay(place, 'proposals').items.map(({ by }) => by),
    [LABELS[host]],
  );
}

async function briefCanBeAnswered(host) {
  const place = placeIn(newFolder(), STORE);
  tapHook(place);
  const command =
    "assay propose edit learnings/prompt --text '# Docks\n\nIt'\\''s `slot_no`.' --why 'Shorter.'";
  assay(place, 'init', '--yes', '--no-mcp', '--host', host);
  const input = assay(place, 'propose', 'brief').text;
  const [request] = await converse(host, place, { input }, [shellCall(host, command)]);
  assert.match(request, /How to answer/);
  assert.deepEqual(
    assay(place, 'proposals').items.map(({ by, text }) => [by, text]),
    [[LABELS[host], "# Docks\n\nIt's `slot_no`."]],
  );
}

async function worksWithoutAssay(host) {
  const place = placeIn(newFolder(), STORE);
  assay(place, 'init', '--yes', '--host', host);
  fs.rmSync(`${place.home}/.local/state/assay`, { recursive: true });
  assert.doesNotMatch((await converse(host, place, PROMPT))[0], /from assay\. They are reference/);
}

async function editIsRefused(host) {
  const place = placeIn(newFolder(), STORE);
  const [{ id }] = assay(
    place,
    'constraint',
    'draft',
    'learnings/pinned',
    '--forbid',
    String.raw`parseFloat\(`,
    '--regex',
  ).items;
  assay(place, 'constraint', 'activate', id);
  assay(place, 'init', '--yes', '--no-mcp', '--host', host);
  const requests = await converse(host, place, 'hello', editsOf(place.root)[host]);
  assert.match(requests.at(-2), /assay refused this edit.{0,200}Amounts are whole cents/);
  assert.equal(fs.readFileSync(`${place.root}/src/fares.js`, 'utf8'), 'export const fare = 100;\n');
}

async function commandIsRefused(host) {
  const place = placeIn(newFolder(), STORE);
  const [{ id }] = assay(
    place,
    'constraint',
    'draft',
    'learnings/pinned',
    '--forbid-command',
    'touch -c -m',
  ).items;
  assay(place, 'constraint', 'activate', id);
  assay(place, 'init', '--yes', '--no-mcp', '--host', host);
  const lines = ['touch refused && A=1 touch -mc x', 'echo "touch -c -m" && touch -m allowed'];
  const requests = await converse(
    host,
    place,
    'hello',
    lines.map((line) => shellCall(host, line)),
  );
  assert.match(requests.at(-2), /assay refused this command.{0,200}Amounts are whole cents/);
  assert.deepEqual(
    ['refused', 'allowed'].map((name) => fs.existsSync(`${place.root}/${name}`)),
    [false, true],
  );
}

async function conversationsAreRead(host) {
  const place = placeIn(newFolder(), PROJECT);
  const other = placeIn(newFolder(), PROJECT);
  const talk = (at) => converse(host, at, 'Never round twice.', callsFor(host, at.root));
  const settings = fs.readFileSync(`${place.home}/.codex/config.toml`);
  await talk(place);
  fs.writeFileSync(`${place.home}/.codex/config.toml`, settings);
  fs.writeFileSync(`${place.root}/src/fares.js`, PROJECT['src/fares.js']);
  await talk(place);
  // A third one lies beside these, and is another repository's.
  await talk(other);
  const [from, to] = FOLDERS[host];
  fs.cpSync(`${other.home}/${from}`, `${place.home}/${to ?? from}`, { recursive: true });
  const { count, suggestions, caveats } = assay(place, 'conversations');
  assert.deepEqual([count, caveats], [2, []]);
  assert.deepEqual(
    suggestions.map(({ text, conversations }) => [text, conversations]),
    [
      ['Run `sh run.sh --fast`, not `sh run.sh --quick`, because the option `--quick` is unknown.', 2],
      // Only Gemini CLI does not mark a scripted prompt.
      ...(host === 'gemini' ? [['Never round twice.', 2]] : []),
    ],
  );
  const { items } = assay(place, 'library', 'list');
  const recordAt = (start) => items.find(({ path }) => path.startsWith(start)).record;
  assert.equal(recordAt('AGENTS.md').failed, 2);
  assert.equal(recordAt(host === 'claude' ? '.claude/skills' : '.agents/skills').used, 2);
  assert.equal(recordAt(`src/${{ claude: 'CLAUDE', codex: 'AGENTS', gemini: 'GEMINI' }[host]}.md`).used, 2);
}

const checks = [
  ...HOSTS.flatMap((host) => [
    [`${host}: its tool calls reach the pool`, () => toolsReachThePool(host)],
    [`${host}: it can answer the brief`, () => briefCanBeAnswered(host)],
    [
      `${host}: asked, it reads, cannot write, and runs nothing planted`,
      () => readerIsConfined(host, newFolder()),
    ],
    [`${host}: asked, its lapsed sign-in is named`, () => lapsedSignInIsNamed(host, newFolder())],
    ...(host === 'opencode' ? [] : [[`${host}: it works without assay`, () => worksWithoutAssay(host)]]),
  ]),
  ...HOSTS.filter((host) => host !== 'opencode').flatMap((host) => [
    [`${host}: its conversations are read`, () => conversationsAreRead(host)],
    [`${host}: lessons arrive`, () => lessonsArrive(host)],
    [`${host}: a violating edit is refused, and the next goes through`, () => editIsRefused(host)],
    [`${host}: a forbidden command is refused, and its look-alike runs`, () => commandIsRefused(host)],
  ]),
  ...HOSTS.map((host) => [`${host}: an export arrives, and imports nothing`, () => exportArrives(host)]),
  ...HOSTS.flatMap((host) => [
    ...DESTINATIONS.map((to) => [
      `${host}: a rule that moved to ${to[0]} arrives as previewed`,
      () => movedRuleArrives(host, ...to),
    ]),
    [`${host}: it gets rules and skills that moved to one source`, () => skillIsShared(host)],
    [`${host}: a comment cuts a description`, () => commentCutsDescription(host)],
  ]),
  ...Object.entries(SKILL_LAYOUTS).flatMap(([name, { hosts = HOSTS }]) =>
    hosts.map((host) => [`${host}: listed, with ${name}`, () => listedAgrees(host, name)]),
  ),
  ['codex: assay add names the sandbox', sandboxIsNamed],
  ['gemini: compression drops what the start gave', compressionDropsTheStart],
  ...Object.keys(SWITCHES).map((name) => [name.replace(': ', ': hooks, with '), () => routeAgrees(name)]),
  ...Object.entries(LAYOUTS).flatMap(([name, { hosts = HOSTS }]) =>
    hosts.map((host) => [`${host}: loaded, with ${name}`, () => loadedAgrees(host, name)]),
  ),
];

console.log(recorded.versions);
const wanted = process.argv.slice(2);
for (const [name, check] of checks.filter(([name]) => wanted.every((words) => name.includes(words)))) {
  const fault = await check().catch((error) => error);
  console.log(fault ? `FAILED ${name}\n${fault.message.slice(0, 1500)}` : `ok ${name}`);
  if (fault) process.exitCode = 1;
}
fs.writeFileSync('recorded.json', `${JSON.stringify(recorded, null, 2)}\n`);
