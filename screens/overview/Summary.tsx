import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import { sessionTotalsOf } from '../../src/app/lists/progress.ts';
import { todosOf } from '../../src/app/overview/needs.ts';
import { describeFiles, describeSessionTotals } from '../../src/app/review/session-summary.ts';
import { renderMarkdown } from '../../src/lib/markdown/render.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count, plural } from '../../src/lib/text/words.ts';
import { facts } from '../../src/rules/details/fact.ts';
import { factLines, sectionLines } from '../../src/rules/details/item-text.ts';
import type { Difference } from '../../src/rules/team/changes.ts';
import { DetailPane } from '../shared/DetailPane.tsx';
import { useSelected } from '../shared/session-context.ts';

const describeStarts = (starts: Difference['tokens']['start']): string =>
  starts
    .filter(({ before, after }) => before !== after)
    .map(
      ({ label, before, after }) =>
        `${label} loads ${count(after)} tokens of the team's files, ${count(Math.abs(before - after))} ${after < before ? 'fewer' : 'more'} than before`,
    )
    .join('\n');

/** What was gained, the files to commit, and the pull request's text as a reader will see it. */
export function Summary(size: Size) {
  const { width } = inside(size);
  const decided = useSelected((state) =>
    describeSessionTotals({ ...sessionTotalsOf(state), tokensSaved: 0 }),
  );
  const left = useSelected((state) => todosOf(state).length);
  const found = useSelected((state) => state.pullRequest);
  const lines = useMemo(() => {
    const request = typeof found === 'string' ? null : found;
    const about = facts({
      decided: decided || 'nothing in this session',
      'at start': request && describeStarts(request.starts),
      left: left > 0 && `${plural(left, 'thing needs', 'things need')} you`,
      'to commit': request && (describeFiles(request.uncommitted) || 'nothing'),
      'not shared': request?.warnings.join('\n'),
    });
    const text = typeof found === 'string' ? found : (request?.text ?? '…');
    const name = request
      ? `The pull request's text, against ${visibleLine(request.base)}`
      : "The pull request's text";
    return [...factLines(about, width), ...sectionLines(name, renderMarkdown(text, width), width)];
  }, [decided, left, found, width]);
  return (
    <DetailPane {...size} title={left > 0 ? theme.strong('Summary') : theme.good('✓ Done')} lines={lines} />
  );
}
