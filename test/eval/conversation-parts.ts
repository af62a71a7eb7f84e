// The parts of assay that the evaluation of conversations calls directly.

export { CONVERSATION_READERS } from '../../src/hosts/readers.ts';
export { emptyDigest } from '../../src/model/conversations/digest.ts';
export { BLANK_FORM, checkOf } from '../../src/rules/constraints/form.ts';
export { breaksIn } from '../../src/rules/detectors/replay.ts';
export { eventsOf } from '../../src/workspace/conversations/reading.ts';
