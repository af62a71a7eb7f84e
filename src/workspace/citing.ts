import { join } from 'node:path';
import type { Selected } from '../context/assemble.ts';
import { placeKeyOf } from '../model/lesson.ts';
import { CITATIONS } from '../model/paths.ts';
import { formatTime, NEVER } from '../model/time.ts';
import { maskSecrets } from '../text/secrets.ts';
import { assertWritable } from './confine.ts';
import { appendLines } from './steps.ts';

/** A plain append that takes no lock, so that an agent never waits for a reviewer. Of the prompt, only the matched words are kept. */
export function recordCitations(
  root: string,
  selected: readonly Selected[],
  session: string,
  now: number,
): void {
  const lines = selected.map(({ source, relevance }) =>
    JSON.stringify({
      artifact_path: join(root, source.kind === 'lesson' && source.share ? placeKeyOf(source) : source.path),
      workspace_path: root,
      session_id: session,
      cited_at: formatTime(now),
      citation_type: 'retrieved',
      query: relevance ? maskSecrets(relevance.matched.join(' ')) : undefined,
      metric_namespace: 'primary',
      feedback_at: NEVER,
    }),
  );
  assertWritable(root, [CITATIONS]);
  appendLines(join(root, CITATIONS), lines);
}
