// Replays what the real clients sent and loaded. `npm run test:clients -- --record` records it again.
import { describe, expect, test } from 'vitest';
import { LAYOUTS, layOut } from '../clients/layouts.js';
import recorded from '../clients/recorded.json';
import { GIVEN, STORE } from '../clients/scenes.js';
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

test.each(Object.keys(LAYOUTS))('context loaded agrees with each client, given %s', (name) => {
  const { root, home, from } = layOut(scratchFolder(), LAYOUTS[name]);
  const repo = repository({}, root);
  const loadedBy = (host) => {
    const words = ['context', 'loaded', '--json', '--host', host, '--from', from];
    return JSON.parse(repo.runWith({ env: { HOME: home } }, ...words).stdout).files.map(({ path }) => path);
  };
  const hosts = Object.keys(recorded.versions);
  expect(Object.fromEntries(hosts.map((host) => [host, loadedBy(host)]))).toEqual(recorded.loaded[name]);
});
