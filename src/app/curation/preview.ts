// Curation on screen: preview, agree, run behind the screen, commit.

import { Refusal } from '../../lib/base/errors.ts';
import { firstFew } from '../../lib/text/words.ts';
import { type Curation, prepareCuration, takeInventory } from '../../operations/curation/curation.ts';
import { curationChange } from '../../operations/curation/outcome.ts';
import { describeCuration } from '../../rules/curation/report.ts';
import { STAGES } from '../../rules/curation/stages.ts';
import { actorFor } from '../../workspace/system/environment.ts';
import { inBackground } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { carryOut } from '../effects/changes.ts';
import { show } from '../lists/navigation.ts';
import { type App, openDialog } from '../state/state.ts';

const MOST_DETAILS = 50;

function previewLines({ report, commands, problems }: Curation): string[] {
  const stages = describeCuration(report);
  const commandLines = [
    'To verify, y runs these commands from the repository:',
    ...commands.map((command) => `  $ ${command}`),
    'Their verdict can change scores and promotions.',
    '',
  ];
  const detailed = stages
    .filter(({ details }) => details.length > 0)
    .flatMap(({ stage, details }) => [
      '',
      stage,
      ...firstFew(details, MOST_DETAILS, (detail) => `• ${detail}`),
    ]);
  return [
    ...(commands.length > 0 ? commandLines : []),
    ...stages.map(({ stage, headline }) => `${stage.padEnd(10)}${headline}`),
    ...(report.reject?.held.length ? ['X shows what the reject stage has left, as a checklist.'] : []),
    ...problems.map(({ path, message }) => `! ${path} ${message}`),
    ...detailed,
  ];
}

function commitCuration(app: App, curation: Curation): Promise<void> {
  return carryOut(app, curationChange(callerOf(app), curation), {
    after() {
      if (app.ui.getState().snapshot.entries.some(({ status }) => status === 'pending')) show(app, 'pool', 0);
      app.surprise = {
        until: performance.now(),
        text: 'That key was pressed before the curation had finished.',
      };
    },
  });
}

function offerCuration(app: App, curation: Curation): void {
  const { plan, commands, consent, problems } = curation;
  if (plan.steps.length === 0 && commands.length === 0) {
    const [first] = problems;
    throw new Refusal(
      first
        ? `There is nothing to curate, but ${first.path} ${first.message}`
        : 'There is nothing to curate: no new lessons in the notes, and no entry is due.',
    );
  }
  const commit = () => commitCuration(app, curation);
  const verifyFirst = () => {
    consent?.remember?.();
    inBackground(
      app,
      (watching) => curation.withChecks(actorFor('screen'), watching),
      (verified) => commitCuration(app, verified),
    );
  };
  const choices =
    commands.length > 0
      ? {
          run: verifyFirst,
          mustSee: consent ? commands.length + 1 : 0,
          other: { key: 's', label: 'skip the commands', run: commit },
        }
      : { run: commit };
  app.terminal.linesSeen = 0;
  openDialog(app, {
    kind: 'confirm',
    title: 'Curate?',
    lines: previewLines(curation),
    scroll: 0,
    ...choices,
  });
}

export function previewCuration(app: App): void {
  inBackground(
    app,
    (watching) => prepareCuration(app.workspace, { stages: STAGES }, actorFor('screen'), watching),
    (curation) => offerCuration(app, curation),
  );
}

/** Counts what an empty pool could be filled with. */
export async function offerNotes({ ui, workspace }: App): Promise<void> {
  const { snapshot } = ui.getState();
  if (snapshot.entries.some(({ status }) => status === 'pending')) return;
  const { fresh } = (await takeInventory(workspace)).inventory;
  const notes = [...new Set(fresh.map(({ lesson }) => lesson.source.path))];
  if (ui.getState().snapshot === snapshot) ui.setState({ offer: { lessons: fresh.length, notes } });
}
