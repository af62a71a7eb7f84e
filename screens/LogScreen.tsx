import { useMemo } from 'react';
import { inside, type Size } from '../components/Pane.tsx';
import type { State } from '../src/app/state/state.ts';
import { LOG_SCREEN } from '../src/app/tabs/log.ts';
import type { Problem } from '../src/lib/base/errors.ts';
import { formatMinute, parseTime } from '../src/lib/base/time.ts';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { wrap, wrapHanging } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { ago, count, excerpt, joinParts } from '../src/lib/text/words.ts';
import { withinAgentsFolder } from '../src/model/paths.ts';
import { isFinal } from '../src/model/plan/actions.ts';
import { factLines, sectionLines, titleLines } from '../src/rules/details/item-text.ts';
import { summarizeStep } from '../src/rules/upkeep/step-summary.ts';
import { type Decision, isSince } from '../src/rules/upkeep/undo.ts';
import { Browser } from './shared/Browser.tsx';
import { DetailPane } from './shared/DetailPane.tsx';
import { useSession } from './shared/session-context.ts';

const MAX_STEPS = 100;

function rowOf(row: Decision | Problem, { now, lastVisitAt }: State) {
  if (row.kind === 'problem')
    return {
      main: visibleLine(withinAgentsFolder(row.path)),
      aside: row.fixable ? theme.good('fixable') : '',
    };
  const summary = visibleLine(row.summary);
  const when = row.undone ? theme.warning('undone') : theme.muted(ago(parseTime(row.at) ?? now, now));
  return {
    ...(row.agent && isSince(row, lastVisitAt) && { mark: theme.changed('+') }),
    main: row.undone ? theme.muted(summary) : summary,
    aside: row.agent || row.isTeams ? `${visibleLine(excerpt(row.reviewer, 14))} ${when}` : when,
  };
}

function DecisionDetail({ decision, ...size }: Size & { decision: Decision }) {
  const { stepsOf } = useSession();
  const { width } = inside(size);
  const steps = useMemo(
    () => (decision.isTeams ? [] : stepsOf(decision.id).map(summarizeStep)),
    [stepsOf, decision],
  );
  const andMore = (number: number) => (number > 0 ? [theme.muted(`and ${count(number)} more`)] : []);
  const facts = [
    ...(decision.role === 'decision' && !decision.isTeams && !isFinal(decision)
      ? [{ label: 'status', text: decision.undone ? 'undone; r redoes it' : 'stands; x undoes it' }]
      : []),
    {
      label: 'by',
      text: `${decision.reviewer}, ${decision.agent ? 'an agent' : decision.via === 'screen' ? 'on screen' : 'by command'}`,
    },
    { label: 'at', text: formatMinute(new Date(decision.at).getTime()) },
  ];
  const subjects = decision.subjects.flatMap(({ title }) =>
    wrapHanging(`• ${withStyledCode(visibleLine(title))}`, width),
  );
  const files = steps.slice(0, MAX_STEPS).map(({ action, path, detail }) => ({
    label: action,
    text: joinParts([withinAgentsFolder(path), detail]),
  }));
  const lines = [
    ...titleLines(decision.summary, width),
    '',
    ...factLines(facts, width),
    ...sectionLines('Items', [...subjects, ...andMore(decision.count - decision.subjects.length)], width),
    ...sectionLines('Files', [...factLines(files, width), ...andMore(steps.length - MAX_STEPS)], width),
  ];
  return <DetailPane {...size} title={`Decision ${theme.muted(decision.id)}`} lines={lines} />;
}

function ProblemDetail({ problem, ...size }: Size & { problem: Problem }) {
  const { width } = inside(size);
  const lines = [...titleLines(problem.path, width), ...wrap(visibleLine(problem.message), width)];
  if (problem.fixable) lines.push('', 'Press F to fix it here.');
  return <DetailPane {...size} title="Problem" lines={lines} />;
}

function logDetail(row: Decision | Problem, room: Size) {
  if (row.kind === 'decision') return <DecisionDetail decision={row} {...room} />;
  return <ProblemDetail problem={row} {...room} />;
}

export function LogScreen(size: Size) {
  return <Browser screen={LOG_SCREEN} {...size} textOf={rowOf} detail={logDetail} />;
}
