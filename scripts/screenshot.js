// npm run screenshot: draws docs/screenshot.svg from the real app, running on the demo.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';

const SIZE = { cols: 110, rows: 18 };
const [WIDTH, HEIGHT, MARGIN] = [8.4, 17, 12];
const [BACKGROUND, FOREGROUND] = ['#1d1f24', '#d6d6d6'];
const COLOURS = ['#1d1f24', '#f0716b', '#5ec98a', '#e3c35c', '#6ba7f0', '#cf8fe0', '#4fc4d8', FOREGROUND];

const home = fs.mkdtempSync(join(tmpdir(), 'assay-screenshot-'));
const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
const env = { PATH: process.env.PATH, HOME: home, TERM: 'xterm-256color', ASSAY_NOW: '2026-06-15T12:00:00Z' };
const app = pty.spawn(process.execPath, ['dist/assay.js', 'demo', join(home, 'spokes')], { ...SIZE, env });
app.onData((data) => terminal.write(data));
const lineAt = (row) => terminal.buffer.active.getLine(row);

async function sees(text) {
  const isShown = () =>
    Array.from({ length: SIZE.rows }, (_, row) => lineAt(row).translateToString())
      .join('')
      .includes(text);
  for (let waited = 0; !isShown(); waited++) {
    if (waited > 100) throw new Error(`The app did not show "${text}".`);
    await sleep(100);
  }
}

await sees('? help');
app.write('0');
await sees('rule makes a command fail');
await sleep(1000);
// The first two rows are a secret and a failing command.
app.write('jj\r');
await sees('y changes CLAUDE.md');
await sleep(300);

/** Neighbouring cells of one style, without the blanks between words: each word is placed by itself. */
function runsIn(row) {
  const runs = [];
  for (let column = 0; column < SIZE.cols; column++) {
    const cell = lineAt(row).getCell(column);
    const fill = cell.isInverse()
      ? BACKGROUND
      : cell.isFgPalette()
        ? COLOURS[cell.getFgColor() % 8]
        : FOREGROUND;
    const style = `fill="${fill}"${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".55"' : ''}`;
    const [last, text] = [runs.at(-1), cell.getChars().trim()];
    if (cell.isInverse()) runs.selected = [runs.selected?.[0] ?? column, column];
    if (text && last?.style === style && last.column + last.text.length === column) last.text += text;
    else if (text) runs.push({ column, style, text });
  }
  return runs;
}

const x = (column) => (MARGIN + column * WIDTH).toFixed(1);
const rows = Array.from({ length: SIZE.rows }, (_, row) => {
  const runs = runsIn(row);
  const [from, to] = runs.selected ?? [];
  const top = MARGIN + row * HEIGHT;
  const bar = runs.selected
    ? `<rect x="${x(from)}" y="${top}" width="${((to - from + 1) * WIDTH).toFixed(1)}" height="${HEIGHT}" fill="${FOREGROUND}"/>`
    : '';
  const words = runs.map(
    ({ column, style, text }) =>
      `<text x="${x(column)}" y="${top + 13}" textLength="${(text.length * WIDTH).toFixed(1)}" ${style}>${text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</text>`,
  );
  return bar + words.join('');
});
const [width, height] = [Math.ceil(SIZE.cols * WIDTH + 2 * MARGIN), SIZE.rows * HEIGHT + 2 * MARGIN];
fs.writeFileSync(
  'docs/screenshot.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">
<title>A rule of CLAUDE.md in assay, with the commit that moved the file it names, and the fix as a diff</title>
<rect width="100%" height="100%" rx="8" fill="${BACKGROUND}"/>
${rows.join('\n')}
</svg>
`,
);
app.onExit(() => fs.rmSync(home, { recursive: true, force: true }));
app.write('q');
