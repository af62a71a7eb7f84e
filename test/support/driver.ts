// What a person does at a terminal. What only sends keys returns the terminal, so that a wait can follow.
import { expect } from 'vitest';
import { bytesOf, DIALOG, KEY, typed } from './keys.ts';

const MENU_OPTION = /│ [> ] (\d) +([^│]*)/g;
const ACTIVE_TAB = /\[([A-Z][a-z ]*[a-z])(?: [\d,]+)?\]/;

/** Waits until the reading gives a value other than this one. A half-drawn screen gives none. */
async function nextReading(read, previous = undefined) {
  let value = previous;
  await expect
    .poll(() => {
      value = read() ?? previous;
      return value;
    })
    .not.toBe(previous);
  return value;
}

export function withDriver(terminal, write) {
  const digitOf = (label) =>
    terminal.prose().includes('digit pick')
      ? [...terminal.text().matchAll(MENU_OPTION)].find(([, , text]) => text.startsWith(`${label} `))?.[1]
      : undefined;
  // The line on what an agent starts with brackets that agent's name, which is no tab.
  const activeTab = () => ACTIVE_TAB.exec(terminal.text().replace(/^ \w.* starts with .*/m, ''))?.[1];
  function linesDownTo(words) {
    const list = terminal.lines().map((line) => line.split('│')[1] ?? '');
    const from = list.findIndex((row) => row.startsWith(' >'));
    const to = list.findIndex((row) => row.includes(words));
    return from < 0 || to < 0 ? undefined : to - from;
  }

  const app = {
    ...terminal,
    /** Sends all the steps in one chunk, as typing ahead does. */
    do(...steps) {
      write(steps.map(bytesOf).join(''));
      return app;
    },
    type: (text) => app.do(typed(text)),
    submit: (text) => app.do(typed(text), KEY.enter),
    /** Leaves the search line open. */
    search: (text) => app.do('search', typed(text)),
    confirm: () => app.do(DIALOG.yes),
    cancel: () => app.do(KEY.escape),

    /** Waits for a menu with this option, and presses its digit. */
    async choose(label) {
      app.type(await nextReading(() => digitOf(label)));
    },
    async goTo(screen) {
      await app.do(screen).sees(`[${bytesOf(screen)} `);
    },
    /** Not for the Overview, whose panes have no brackets. */
    async goToTab(label) {
      const passed = [];
      let tab = await nextReading(activeTab);
      while (tab !== label) {
        if (passed.includes(tab)) throw new Error(`No tab "${label}" among ${passed.join(', ')}.`);
        passed.push(tab);
        app.do('next-tab');
        tab = await nextReading(activeTab, tab);
      }
    },
    /** Moves to a row in view that has these words on its first line. */
    async select(words) {
      const distance = () => linesDownTo(words);
      let lines = await nextReading(distance);
      const direction = Math.sign(lines);
      while (lines !== 0) {
        if (Math.sign(lines) !== direction) throw new Error(`The cursor does not stop on "${words}".`);
        app.do(direction > 0 ? 'down' : 'up');
        lines = await nextReading(distance, lines);
      }
    },
    /**
     * Opens and closes the help. Keys are handled in turn, so every earlier one has then done its work.
     * A closed dialog does not prove that: it closes before its decision is written.
     */
    async catchUp() {
      await app.do('help').sees('What assay is for');
      await app.cancel().sees('? help');
    },
    quit: () => app.do(KEY['ctrl-c']).exited,
  };
  return app;
}
