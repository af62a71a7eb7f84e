// The baseline for reading conversations: it parses every line of every file in a folder.

import fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [folder] = process.argv.slice(2);
for (const name of fs.readdirSync(folder))
  for await (const line of createInterface({ input: fs.createReadStream(join(folder, name)) }))
    JSON.parse(line);
