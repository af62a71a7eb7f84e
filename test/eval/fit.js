// npm run fit: writes the score's weights again, from the labelled sets in $ASSAY_SHARED/eval.

import fs from 'node:fs';
import { fit, prepared } from './fitting.js';
import { scoringRows } from './sets.js';

fs.writeFileSync('src/rules/scoring/weights.json', JSON.stringify(fit(prepared(scoringRows()))));
