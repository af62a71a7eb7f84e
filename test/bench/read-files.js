// The baseline: merely reading and parsing a folder's files. Prints how long that took inside the process.
import fs from 'node:fs';

const folder = process.argv[2];
const started = performance.now();
const parsed = fs.readdirSync(folder).map((name) => JSON.parse(fs.readFileSync(`${folder}/${name}`, 'utf8')));
console.log(performance.now() - started, parsed.length);
