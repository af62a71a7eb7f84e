// Replays what the real clients sent and loaded. `npm run test:clients -- --record` records it again.
import { describe, expect, test } from 'vitest';
import { filesByAssay, LAYOUTS, layOut, placeIn } from '../clients/layouts.js';
import recorded from '../clients/recorded.json';
import { GIVEN, STORE } from '../clients/scenes.js';
import { namesByAssay, SKILL_LAYOUTS } from '../clients/skills.js';
import { SWITCHES, switchIn } from '../clients/switches.js';
import { installed } from '../support/hook.ts';
import { repository, scratchFolder } from '../support/repository.ts';

describe.each(Object.entries(recorded.events))('the events of %s', (host, events) => {
  test('bring each lesson once, at its moment, in a form that it passes on', () => {
    const { repo, send } = installed(STORE, host);
    repo.json('library', 'pin', 'learnings/pinned');
    const answers = events.map((event) => {
      const name = event.hook_event_name;
      const { stdout, status } = send(JSON.stringify(event).replaceAll('<root>', repo.root), name);
      expect(status).toBe(0);
      if (stdout === '' || (host === 'claude' && /SessionStart|UserPromptSubmit/.test(name))) return stdout;
      expect(JSON.parse(stdout).hookSpecificOutput.hookEventName).toBe(name);
      return JSON.parse(stdout).hookSpecificOutput.additionalContext;
    });
    const given = answers.map((text) => Object.keys(GIVEN).filter((moment) => text.includes(GIVEN[moment])));
    const ofSubagent = host === 'claude' ? [['failure', 'file', 'prompt', 'start']] : [];
    expect(given.filter(({ length }) => length > 0).map((moments) => moments.sort())).toEqual([
      ['start'],
      ['prompt'],
      ['file'],
      ['failure'],
      ...ofSubagent,
    ]);
  });
});

function assay({ root, home }, ...words) {
  const { status, stdout, stderr } = repository({}, root).runWith(
    { env: { HOME: home } },
    '--json',
    ...words,
  );
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const loadedIn = (place, host) => assay(place, 'context', 'loaded', '--host', host, '--from', place.from);

test.each(Object.keys(LAYOUTS))('context loaded agrees with each client, given %s', (name) => {
  const place = layOut(scratchFolder(), LAYOUTS[name]);
  const { hosts = Object.keys(recorded.versions) } = LAYOUTS[name];
  const byHost = (filesOf) => Object.fromEntries(hosts.map((host) => [host, filesOf(host)]));
  expect(byHost((host) => filesByAssay(loadedIn(place, host)))).toEqual(
    byHost((host) => recorded.loaded[name][host]),
  );
});

test.each(Object.keys(SKILL_LAYOUTS))(
  'context loaded lists the skills that each client does, given %s',
  (name) => {
    const { files, trust, hosts = Object.keys(recorded.versions) } = SKILL_LAYOUTS[name];
    const place = placeIn(scratchFolder(), files, { trust });
    expect(Object.fromEntries(hosts.map((host) => [host, namesByAssay(loadedIn(place, host))]))).toEqual(
      recorded.listed[name],
    );
  },
);

test.each(Object.keys(SWITCHES))('context loaded knows whether hooks bring the lessons to %s', (name) => {
  const place = switchIn(scratchFolder(), SWITCHES[name], assay);
  expect(loadedIn(place, SWITCHES[name].host).lessons_reach_it.by === 'hooks').toBe(recorded.hooked[name]);
});
