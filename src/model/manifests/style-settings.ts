// Reads the style settings of formatters and linters. Many of their configs are programs, so it goes by `key: value`.

import { addTo } from '../../lib/base/groups.ts';

export type StyleSetting =
  'quotes' | 'semicolons' | 'trailingCommas' | 'indent' | 'indentWidth' | 'lineWidth' | 'strict';

const onOff = (value: string) => (/^(?:false|never|none|asneeded)$/.test(value) ? 'off' : 'on');
const tabsOrSpaces = (value: string) =>
  /^(?:true|tabs?|always|for\w*indentation|alignwithspaces)$/.test(value) ? 'tabs' : 'spaces';
const asItIs = (value: string) => value;

/** Each setting with its keys, in lower case and without separators, and how their values are normalized. */
const KEYS: [StyleSetting, keys: string, normalize: (value: string) => string][] = [
  ['quotes', 'singlequote', (value) => (value === 'true' ? 'single' : 'double')],
  ['quotes', 'quotestyle quotes inlinequotes', asItIs],
  ['semicolons', 'semi semicolons', onOff],
  ['trailingCommas', 'trailingcomma trailingcommas commadangle', onOff],
  ['indent', 'usetabs usetab indentstyle hardtabs', tabsOrSpaces],
  ['indentWidth', 'tabwidth indentwidth indentsize tabspaces', asItIs],
  ['lineWidth', 'printwidth linewidth linelength maxlinelength maxlen maxwidth columnlimit', asItIs],
  ['strict', 'strict', onOff],
];

/** The value can follow the severity of an ESLint rule, as in `quotes: ['error', 'single']`. */
const ASSIGNMENT =
  /([A-Za-z][\w-]*)["']?[ \t]*[:=][ \t]*(?:\[\s*(?:["'](?:error|warn)["']|[12])\s*,\s*(?:\{\s*["']?code["']?:\s*)?)?["']?([\w-]+)/dg;

interface Assignment {
  setting: StyleSetting;
  value: string;
  /** The offsets of the key's start and of the value. */
  from: number;
  valueAt: [number, number];
}

/** The style settings that a config, or a quotation of one, assigns. */
export function assignmentsIn(source: string): Assignment[] {
  return [...source.matchAll(ASSIGNMENT)].flatMap(({ 1: key = '', 2: written = '', index, indices }) => {
    const name = key.toLowerCase().replace(/[_-]/g, '');
    const [setting, , normalize] = KEYS.find(([, keys]) => keys.split(' ').includes(name)) ?? [];
    const value = written.toLowerCase();
    // These turn a linter's rule on or off, and say nothing of the style.
    const isSeverity =
      /^(?:off|0|error|warn|preserve|unset)$/.test(value) ||
      (/^[12]$/.test(value) && setting !== 'indentWidth');
    if (!setting || !normalize || isSeverity) return [];
    return { setting, value: normalize(value), from: index, valueAt: indices?.[2] as [number, number] };
  });
}

export function settingsIn(source: string): Map<string, string> {
  const values = new Map<string, string[]>();
  for (const { setting, value } of assignmentsIn(source.replace(/^\s*(?:\/\/|#|;|\/?\*).*/gm, '')))
    addTo(values, setting, value);
  return new Map([...values].map(([setting, all]) => [setting, [...new Set(all)].join()]));
}

/** Only what `[*]` sets applies to all code. The other sections are its overrides. */
export function editorconfigSettingsIn(source: string): Map<string, string> {
  const general = settingsIn(/^\[\*\][^[]*/m.exec(source)?.[0] ?? '');
  return new Map([...settingsIn(source)].filter(([setting]) => general.has(setting)));
}
