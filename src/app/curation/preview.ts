// The app's curation: preview, confirm, run in the background, commit.

import { Refusal } from '../../lib/base/errors.ts';
import { firstFew } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { type Curation, prepareCuration, takeInventory } from '../../operations/curation/curation.ts';
import { curationChange } from '../../operations/curation/outcome.ts';
import { commandLines } from '../../operations/permissions.ts';
import { describeCuration } from '../../rules/curation/report.ts';
import { STAGES } from '../../rules/curation/stages.ts';
import { inBackground } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { showTab } from '../lists/navigation.ts';
import type { App } from '../state/app.ts';
import { openChecklist, openDialog } from '../state/ask.ts';

const MAX_DETAILS = 50;

const idsOf = (entries: readonly Entry[]) => new Set(entries.map(({ id }) => id));

function previewLines({ report, commands, problems }: Curation): string[] {
  const stages = describeCuration(report);
  const consentLines = [
    'To verify, y runs these commands from the repository:',
    ...commandLines(commands),
    'Their verdict can change scores and promotions.',
    '',
  ];
  const detailed = stages
    .filter(({ details }) => details.length > 0)
    .sort((a, b) => Number(b.stage === 'promote') - Number(a.stage === 'promote'))
    .flatMap(({ stage, details }) => [
      '',
      stage === 'promote' ? 'These go live. l shows each, to read or untick it.' : stage,
      ...firstFew(details, MAX_DETAILS, (detail) => `• ${detail}`),
    ]);
  return [
    ...(commands.length > 0 ? consentLines : []),
    ...stages.map(({ stage, headline }) => `${stage.padEnd(10)}${headline}`),
    ...(report.reject?.held.length ? ['X shows what the reject stage has left, as a checklist.'] : []),
    ...problems.map(({ path, message }) => `! ${path} ${message}`),
    ...detailed,
  ];
}

function commitCuration(app: App, curation: Curation): Promise<void> {
  return confirmAndCommit(app, curationChange(callerOf(app), curation), {
    after() {
      if (app.ui.getState().snapshot.entries.some(({ status }) => status === 'pending'))
        showTab(app, 'pool/pending');
      app.surprise = {
        until: performance.now(),
        text: 'That key was pressed before the tidy-up had finished.',
      };
    },
  });
}

/** Opens a checklist of the entries due for promotion, then previews again without the unticked. */
function choosePromotions(app: App, due: readonly Entry[], heldBack: ReadonlySet<string>): void {
  openChecklist(app, due, {
    title: 'The ticked go live. The others wait until you approve them',
    yes: 'back to the preview',
    isStep: true,
    rowOf: (item) => ({
      item,
      group: item.approved ? 'Approved' : 'Not reviewed',
      label: item.title,
      detail: '',
    }),
    startsTicked: ({ id }) => !heldBack.has(id),
    submit: (ticked) =>
      previewCuration(
        app,
        due.filter((entry) => !ticked.has(entry)),
      ),
  });
}

function offerCuration(app: App, curation: Curation, held: readonly Entry[]): void {
  const { plan, commands, consent, problems, report } = curation;
  if (plan.steps.length === 0 && commands.length === 0) {
    const [first] = problems;
    throw new Refusal(
      first
        ? `There is nothing to tidy up, but ${first.path} ${first.message}`
        : 'There is nothing to tidy up: no new lessons in the notes, and no entry is due.',
    );
  }
  const commit = () => commitCuration(app, curation);
  const verifyFirst = () => {
    consent?.remember?.();
    inBackground(
      app,
      (options) => curation.withChecks(callerOf(app).actor, options),
      (verified) => commitCuration(app, verified),
    );
  };
  const due = [...(report.promote ?? []).map(({ entry }) => entry), ...held].sort(
    (a, b) => Number(a.approved) - Number(b.approved),
  );
  const others = [
    ...(commands.length > 0 ? [{ key: 's', label: 'skip the commands' }] : []),
    ...(due.length > 0 ? [{ key: 'l', label: 'read or untick what goes live' }] : []),
  ];
  const mustSee = consent && commands.length > 0 ? commands.length + 1 : 0;
  const choices = {
    y: commands.length > 0 ? verifyFirst : commit,
    s: commit,
    l: () => choosePromotions(app, due, idsOf(held)),
  };
  app.terminal.linesSeen = 0;
  openDialog(
    app,
    { kind: 'confirm', title: 'Tidy up?', lines: previewLines(curation), scroll: 0, mustSee, others },
    { choices },
  );
}

export function previewCuration(app: App, held: readonly Entry[] = []): void {
  const request = { stages: STAGES, heldBack: idsOf(held) };
  inBackground(
    app,
    (options) => prepareCuration(app.workspace, request, callerOf(app).actor, options),
    (curation) => offerCuration(app, curation, held),
  );
}

/** Counts the new lessons in raw notes into `state.offer`, if no entry is pending. */
export async function countNotes({ ui, workspace }: App): Promise<void> {
  const { snapshot } = ui.getState();
  if (snapshot.entries.some(({ status }) => status === 'pending')) return ui.setState({ offer: null });
  const { fresh } = (await takeInventory(workspace)).inventory;
  const notes = [...new Set(fresh.map(({ lesson }) => lesson.source.path))];
  if (ui.getState().snapshot === snapshot) ui.setState({ offer: { lessons: fresh.length, notes } });
}
