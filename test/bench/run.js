// npm run bench [-- PART [SIZE…]]. docs/measurements.md gives the figures.

import { WORDING } from './lessons.js';

const PARTS = ['ordinary', 'commands', 'screens', 'growth', 'audit', 'conversations', 'rules', 'skills'];
const [named] = process.argv.slice(2);
if (named && !PARTS.includes(named)) throw new Error(`Name one of ${PARTS.join(', ')}.`);

console.log(`Sentences are drawn from ${WORDING}.`);
for (const part of named ? [named] : PARTS) await import(`./${part}.js`);
