// The parts of assay that the evaluation of conversations calls directly.

export { CONVERSATION_READERS } from '../../src/hosts/readers.ts';
export { emptyDigest } from '../../src/model/conversations/digest.ts';
export { eventsOf } from '../../src/workspace/conversations/reading.ts';
