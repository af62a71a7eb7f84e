import type { Content } from '../lib/formats/encoding.ts';
import type { Finding, FindingOutput } from '../model/constraints/finding.ts';
import type { Batch } from '../model/lessons/batch.ts';
import type { Citations } from '../model/lessons/citations.ts';
import type { Document } from '../model/lessons/document.ts';
import type { Entry } from '../model/lessons/entry.ts';
import type { Mark } from '../model/lessons/mark.ts';
import type { Proposal } from '../model/lessons/proposal.ts';
import type { ParsedStoreFile } from '../stores/store.ts';
import type { Snapshot } from './snapshot.ts';

type SingleFileKey =
  'outbox' | 'queue' | 'beads' | 'cycles' | 'registry' | 'constraints' | 'stops' | 'config';

/** What one file contributes to a snapshot. A file that is gone contributes nothing. */
export interface ParsedFile extends ParsedStoreFile, Partial<Pick<Snapshot, SingleFileKey>> {
  entry?: Entry;
  batch?: Batch;
  proposal?: Proposal;
  loopState?: Content;
  finding?: Finding;
  output?: FindingOutput;
  documents?: Document[];
  marks?: Mark[];
  citations?: Citations;
}
