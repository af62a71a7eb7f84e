import { itemsOf } from '../../snapshot/snapshot.ts';
import { isStillLooking, todosOf } from '../overview/needs.ts';
import type { LoadedRow, Need, Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { briefLoadedRows } from './loaded-rows.ts';
import type { Screen, Tab } from './tab.ts';

const NONE: readonly never[] = [];

function whyNoNeeds(state: State): string {
  if (!state.needs || isStillLooking(state)) return 'Looking…';
  if (!state.snapshot.codebase)
    return "Git's history could not be read, so nothing was checked against the code.";
  return itemsOf(state.snapshot).length > 0
    ? 'Nothing. assay has found no fault, repeat or large saving.\nYour own agent can read the rules for what git cannot prove.'
    : 'There is no AGENTS.md, CLAUDE.md, rule folder or memory here.\n`assay demo` opens a sample that has some.';
}

export const NEEDS_TAB: Tab<Need> = {
  id: 'overview/needs',
  label: 'Needs you',
  rows: ({ needs }) => needs ?? NONE,
  whenEmpty: whyNoNeeds,
  fillers: (state) =>
    isStillLooking(state) ? [] : itemsOf(state.snapshot).length > 0 ? ['ask'] : ['new-rule', 'connect'],
};

export const LOADED_TAB: Tab<LoadedRow> = {
  id: 'overview/loaded',
  label: 'Loaded',
  rows: briefLoadedRows,
  whenEmpty: 'It is told nothing about this repository.',
};

export const OVERVIEW_SCREEN: Screen<Need | Todo | LoadedRow> = {
  id: 'overview',
  key: '0',
  label: 'Overview',
  tabs: [
    NEEDS_TAB,
    LOADED_TAB,
    { id: 'overview/walk', label: 'One at a time', rows: todosOf, isHidden: true, isOneText: true },
    { id: 'overview/summary', label: 'Summary', rows: () => NONE, isHidden: true, isOneText: true },
  ],
};
