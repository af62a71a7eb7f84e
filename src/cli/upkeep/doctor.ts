import { visibleLine } from '../../lib/text/safe-text.ts';
import { plural } from '../../lib/text/words.ts';
import { diagnose, repairProblems } from '../../operations/upkeep/doctor.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function doctor(invocation: Invocation, { fix }: { fix?: boolean }): Promise<Report> {
  const { workspace } = invocation;
  await invocation.read(...ALL_AREAS);
  const change = fix ? repairProblems(invocation) : null;
  const repair = change && (await carryOut(invocation, change));
  const { problems, warnings } = await diagnose(invocation);
  const { entries, lessons, constraints } = workspace.snapshot;
  const read = [
    plural(entries.length, 'pool entry', 'pool entries'),
    plural(lessons.length, 'Library file'),
    plural(constraints.length, 'constraint'),
  ];
  return {
    warnings,
    json: () => ({ problems: problems.map(problemJson), warnings, fixed: repair?.json() ?? null }),
    text: () => [
      ...(repair?.text() ?? []),
      ...problems.map(({ path, message }) => visibleLine(`${path} ${message}`)),
      ...(problems.length === 0
        ? [`No problems in ${read.join(', ')}, under ${visibleLine(workspace.root)}.`]
        : []),
    ],
    failure: problems.length > 0 ? `${plural(problems.length, 'problem')} found.` : undefined,
  };
}
