import { Box } from 'ink';
import { type ReactNode, useEffect, useState } from 'react';
import { heightFor, inside, Pane, type Size } from '../../components/Pane.tsx';
import { sessionTotalsOf } from '../../src/app/lists/progress.ts';
import { describeFiles, describeSessionTotals } from '../../src/app/review/session-summary.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { facts } from '../../src/rules/details/fact.ts';
import { factLines } from '../../src/rules/details/item-text.ts';
import { useSelected, useSession } from './session-context.ts';

/** Returns lines with this session's decisions and the files that are still uncommitted. */
function useSessionSummary(width: number): string[] {
  const { filesToCommit } = useSession();
  const totals = useSelected(sessionTotalsOf);
  const [files, setFiles] = useState<string[] | null>(null);
  useEffect(() => {
    let isCurrent = true;
    void filesToCommit().then((paths) => isCurrent && setFiles(paths));
    return () => {
      isCurrent = false;
    };
  }, [totals, filesToCommit]);
  return factLines(
    facts({ 'this session': describeSessionTotals(totals), 'to commit': describeFiles(files ?? []) }),
    width,
  );
}

interface FinishProps extends Size {
  children(room: Size): ReactNode;
}

const MIN_ROWS = 3;

function Finish({ children, ...size }: FinishProps) {
  const lines = [
    ...useSessionSummary(inside(size).width),
    `${theme.key('0')} shows what else needs you, and ${theme.key('P')} the pull request's text.`,
  ];
  const rest = size.height - lines.length - 2;
  return (
    <Box flexDirection="column">
      <Pane
        title={theme.good('✓ Done: this list is reviewed')}
        lines={lines}
        width={size.width}
        height={heightFor(lines.length, size.height)}
      />
      {rest >= MIN_ROWS && children({ width: size.width, height: rest })}
    </Box>
  );
}

/** Shows the session summary above its children, from the decision that completes a list until the next key. */
export function WithFinish(props: FinishProps) {
  const isFinish = useSelected(({ notice }) => notice?.isFinish);
  return isFinish ? <Finish {...props} /> : props.children({ width: props.width, height: props.height });
}
