// The keys that shape the instruction files.

import { HOSTS, hostsNamed } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { count, plural } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import { editInEditor } from '../../operations/editable.ts';
import { openInEditor } from '../../operations/grounding/references.ts';
import { describeEffects } from '../../operations/outline/arrival.ts';
import { addRule } from '../../operations/outline/new-rule.ts';
import { shareWithHosts } from '../../operations/outline/one-source.ts';
import { editableSection } from '../../operations/outline/section-edits.ts';
import { describeMove, findSlimming, type Slimming, slim } from '../../operations/outline/slimming.ts';
import { titleOf } from '../../rules/outline/sections.ts';
import { type Action, needsRow } from '../effects/action.ts';
import { inBackground } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { ensureChecked } from '../grounding/watch.ts';
import { goToItem, moveTo, showTab } from '../lists/navigation.ts';
import { selectedItem, selectedOfKind, selectedSection } from '../lists/selectors.ts';
import { askFile, askHeading } from '../review/instruction.ts';
import { type App, notify } from '../state/app.ts';
import { chooseAmong, openChecklist, openPrompt } from '../state/ask.ts';
import type { State } from '../state/state.ts';
import { askDestination, whyNoMove } from './moves.ts';

/** Without `chosen`, for the client that starts with the most. */
export async function offerSlimming(app: App, chosen?: Host): Promise<void> {
  await ensureChecked(app);
  const caller = callerOf(app);
  function offer({ host, moves }: Slimming) {
    if (moves.length === 0) {
      showTab(app, 'library/outline');
      return notify(
        app,
        'info',
        'No move is suggested, as short sections and rules for all work stay. Pick a section here, and > moves it.',
      );
    }
    const { before, after } = slim(caller, { host, moves }).tokens;
    openChecklist(app, moves, {
      title(ticked) {
        const kept = moves.reduce((sum, move) => sum + (ticked.has(move) ? 0 : move.tokens), 0);
        return ticked.size === 0
          ? `${host.label} starts with ${count(before)} tokens`
          : `With the ticked, ${host.label} starts with ${count(after + kept)} tokens, not ${count(before)}`;
      },
      yes: 'move the ticked',
      rowOf: (move) => ({
        group: move.path,
        label: `${`−${count(move.tokens)}`.padStart(6)}  ${move.sections.map(titleOf).join()}`,
        detail: `to ${describeMove(move)}`,
        item: [
          ...(move.pointer ? [`**This line takes its place:** ${move.pointer}`, '**This moves:**'] : []),
          ...move.rules.map(({ file }) => file.text),
        ].join('\n\n'),
      }),
      startsTicked: () => true,
      submit(ticked) {
        const change = slim(caller, { host, moves: [...ticked] });
        return confirmAndCommit(app, {
          ...change,
          warnings: [...describeEffects(change.effects), ...change.warnings],
        });
      },
    });
  }
  inBackground(app, (options) => findSlimming(caller, chosen, options), offer);
}

/** Asks which of these hosts should get the rules, and then shows what that takes. */
export function offerReach(app: App, names: readonly string[]): unknown {
  const caller = callerOf(app);
  const hosts = hostsNamed(HOSTS, names);
  const choices = [...hosts.map((host) => [host]), ...(hosts.length > 1 ? [hosts] : [])];
  const options = choices.map((chosen) => ({
    label: chosen.length > 1 ? `all ${plural(chosen.length, 'client')}` : (chosen[0]?.label ?? ''),
    run: async () =>
      confirmAndCommit(app, await shareWithHosts(caller, chosen), {
        title: 'Give it the rules from one source?',
      }),
  }));
  return chooseAmong(app, 'Give the rules to', options);
}

function askNewRule(app: App, state: State): void {
  const caller = callerOf(app);
  const item = selectedItem(state);
  const near = selectedSection(state) ?? (item?.kind === 'lesson' && isRule(item) ? item : undefined);
  const askText = (path: string, heading: string) =>
    openPrompt(
      app,
      `A new rule in ${[path, heading].filter(Boolean).join(' › ')}`,
      (text) => {
        const change = addRule(caller, text, path, heading);
        // Selected, so that C can go on to enforce it.
        return confirmAndCommit(app, change, {
          after: () => goToItem(app, change.plan.subjects[0]?.id ?? ''),
        });
      },
      app.unsent,
    );
  askFile(app, state, 'Write a new rule into', (path) =>
    askHeading(
      app,
      state.snapshot,
      path,
      (heading) => askText(path, heading),
      near?.path === path ? near.lines?.[0] : 0,
    ),
  );
}

function openSection(app: App, state: State): Promise<void> {
  const { path, lines } = selectedOfKind(state, 'outline').section;
  return app.terminal.lend(() => openInEditor(callerOf(app), { what: 'itself', path, line: lines[0] }));
}

/** A row for a whole file has no section to cut out, so the file itself is opened. */
function editSection(app: App, state: State): Promise<void> {
  const { section } = selectedOfKind(state, 'outline');
  if (!section.heading) return openSection(app, state);
  return editInEditor(callerOf(app), editableSection(callerOf(app), section), app.terminal.lend, (change) =>
    confirmAndCommit(app, change),
  );
}

export const OUTLINE_KEYS: Action[] = [
  {
    id: 'move',
    keys: ['>'],
    label: 'move',
    description: 'Move to where it loads only when needed, or under another heading',
    screens: ['library'],
    decides: true,
    isBulk: true,
    blocked: whyNoMove,
    run: askDestination,
  },
  {
    id: 'slim',
    keys: ['<'],
    label: ({ slimming }) => (slimming?.moves.length === 0 ? undefined : 'shorten'),
    isMinor: true,
    description: 'Shorten the instructions: a checklist of the sections that could load later',
    screens: ['overview', 'library'],
    run: (app) => offerSlimming(app),
  },
  {
    id: 'new-rule',
    keys: ['n'],
    label: ({ screen }) => (screen === 'library' ? 'new rule' : undefined),
    isMinor: true,
    description: 'Write a new rule, under a heading that you pick',
    screens: ['overview', 'library'],
    run: askNewRule,
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit',
    description: 'Edit the section in $VISUAL or $EDITOR',
    screens: ['library'],
    tabs: ['library/outline'],
    decides: true,
    blocked: needsRow,
    run: editSection,
  },
  {
    id: 'open-file',
    keys: ['O'],
    description: 'Open the file at this section',
    screens: ['library'],
    tabs: ['library/outline'],
    blocked: needsRow,
    run: openSection,
  },
  {
    id: 'sort',
    keys: ['s'],
    label: 'sort',
    description: 'Sort the outline by tokens, or as in the files',
    screens: ['library'],
    tabs: ['library/outline'],
    run(app, { isOutlineByCost }) {
      app.ui.setState({ isOutlineByCost: !isOutlineByCost });
      moveTo(app, 0);
    },
  },
];
