// Ink drops the terminal's mouse reports, so they are read as they pass, each in its turn among the keys.

export interface MouseEvent {
  /** -1 or 1 for the wheel, and 0 for a click. */
  step: number;
  /** From 0. */
  column: number;
  row: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: reports and the marks around a paste begin with ESC
const PARTS = /(\x1b\[(?:<\d+;\d+;\d+[Mm]|20[01]~))/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the same
const PRESS = /^\x1b\[<(0|64|65);(\d+);(\d+)M$/;
const STEPS: Record<string, number> = { 64: -1, 65: 1 };

export function withMouse(stdin: NodeJS.ReadStream, onMouse: (event: MouseEvent) => void): NodeJS.ReadStream {
  const waiting: string[] = [];
  let isPasting = false;
  function read(): string | null {
    if (waiting.length === 0)
      waiting.push(
        ...String(stdin.read() ?? '')
          .split(PARTS)
          .filter(Boolean),
      );
    const part = waiting.shift() ?? null;
    if (part === '\x1b[200~' || part === '\x1b[201~') isPasting = part === '\x1b[200~';
    const [, button, column, row] = (!isPasting && PRESS.exec(part ?? '')) || [];
    if (button) onMouse({ step: STEPS[button] ?? 0, column: Number(column) - 1, row: Number(row) - 1 });
    return part;
  }
  return new Proxy(stdin, {
    get(target, name) {
      const value = name === 'read' ? read : Reflect.get(target, name);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}
