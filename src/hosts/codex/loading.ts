import { LINE_BREAK } from '../../lib/markdown/block-parser.ts';
import { count } from '../../lib/text/words.ts';
import type { Machine } from '../../stores/store.ts';
import { LoadedFiles } from '../loaded-files.ts';
import { foldersDownTo } from '../machine-files.ts';
import { codexHomeOn, configOn } from './config.ts';

/** The first of these files that exists, even if empty. The others are recorded as silenced. */
function fileIn(loaded: LoadedFiles, folder: string, names: readonly string[]): string | undefined {
  const [chosen, ...others] = names.map((name) => `${folder}/${name}`).filter(loaded.exists);
  for (const other of others) loaded.miss(other, `is skipped in favour of ${loaded.shown(chosen ?? '')}`);
  return chosen;
}

const TOO_LONG = { text: 'its size', tooLongFor: 'codex' };

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

/** What Codex loads by itself. It loads nothing from the folders that it later works in. */
export function loadedByCodex(machine: Machine, start: string): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  const { trust, maxBytes, fallbackNames } = configOn(machine);
  const userFile = fileIn(loaded, codexHomeOn(machine), NAMES);
  if (userFile) loaded.add(userFile);
  const size = maxBytes % 1024 === 0 ? `${maxBytes / 1024} KiB` : `${count(maxBytes)} bytes`;
  let room = maxBytes;
  for (const folder of foldersDownTo(start, machine.top)) {
    const path = fileIn(loaded, folder, [...NAMES, ...fallbackNames]);
    if (!path) continue;
    const bytes = Buffer.from(machine.read(path) ?? '');
    if (trust === 'untrusted') loaded.miss(path, 'is not read, as Codex is set not to trust this project');
    else if (bytes.length <= room) loaded.add(path);
    else if (room <= 0) {
      loaded.miss(path, `lies beyond the ${size} that Codex reads`);
      loaded.fault(path, {
        ...TOO_LONG,
        evidence: `Codex gets none of it, as the files above it fill its ${size}`,
      });
    } else {
      const text = bytes.toString('utf8', 0, room);
      // The line at the cut is lost, unless the cut falls at its very end.
      const cutLine = bytes.toString('utf8', 0, room + 1).split(LINE_BREAK).length - 1;
      loaded.add(path, { text, skipped: [{ start: cutLine, end: Number.MAX_SAFE_INTEGER }] });
      loaded.miss(path, `is cut at ${size}`, true);
      const lost = `${count(bytes.length - room)} bytes`;
      if (bytes.toString('utf8', room).trim())
        loaded.fault(path, {
          ...TOO_LONG,
          line: cutLine + 1,
          evidence: `Codex stops here, at its limit of ${size}${room < maxBytes ? ' for this file and those above it' : ''}, and never gets the last ${lost}`,
        });
    }
    room -= bytes.length;
  }
  return loaded;
}
