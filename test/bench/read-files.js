// The baseline: a process that merely reads a folder's files, and parses those that are JSON.
import fs from 'node:fs';

const folder = process.argv[2];
const read = fs.readdirSync(folder).map((name) => {
  const text = fs.readFileSync(`${folder}/${name}`, 'utf8');
  return name.endsWith('.json') ? JSON.parse(text) : text;
});
console.log(read.length);
