import { utf8 } from '../../lib/formats/encoding.ts';
import { fileStep, normalizeSteps, type Step } from '../../model/plan/plan.ts';
import type { ProjectFiles } from '../../rules/outline/move.ts';
import type { Machine } from '../../stores/store.ts';
import type { Remedy } from '../context/silencing.ts';
import { machineAfter } from '../context/targets.ts';
import { projectFilesOf } from './moves.ts';

/** A plan that is put together piece by piece, each with the files as the earlier ones leave them. */
export function draftOn(machine: Machine) {
  const onDisk = projectFilesOf(machine.root);
  const pieces: Remedy[] = [];
  const steps = () => pieces.flatMap((piece) => piece.steps);
  const after = () => machineAfter(machine, normalizeSteps(steps()));
  const plannedText = (path: string) => after().read(`${machine.root}/${path}`);
  const read = (path: string) =>
    onDisk.read(path) ?? (plannedText(path) === null ? null : utf8(plannedText(path) ?? ''));
  /** A file that the plan writes whole is written once, with all that goes into it. */
  function add(piece: Remedy): void {
    const joined = machineAfter(after(), normalizeSteps(piece.steps));
    const asWhole = (step: Step): Step => {
      const whole = steps().find((each) => each.kind === 'file' && each.path === step.path);
      return step.kind === 'records' && whole?.kind === 'file'
        ? fileStep(step.path, whole.before, utf8(joined.read(`${machine.root}/${step.path}`) ?? ''))
        : step;
    };
    pieces.push({ ...piece, steps: piece.steps.map(asWhole) });
  }
  return { machine, pieces, steps, after, add, files: { ...onDisk, read } satisfies ProjectFiles };
}

export type Draft = ReturnType<typeof draftOn>;
