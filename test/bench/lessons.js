// Lessons of real wording, from a seed. Each is a few sentences that people or agents wrote, with a name and a path of its own.

import fs from 'node:fs';

const { ASSAY_SHARED: shared } = process.env;

export const WORDING = shared ? 'lessons from public repositories' : "this project's manual and comments";

function texts() {
  if (shared)
    return fs
      .readFileSync(`${shared}/eval/stores/lessons.jsonl`, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).text);
  const filesIn = (folder, ending) =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8'));
  return [
    ...filesIn('docs', '.md'),
    ...filesIn('src', '.ts').map((code) => (code.match(/(?<=\/\/ |\/\*\* ).+\./g) ?? []).join(' ')),
  ];
}

const SENTENCES = texts()
  .flatMap((text) => text.split(/(?<=[.!?])\s+/))
  .filter((sentence) => sentence.length > 20 && sentence.length < 400 && !/\n|^[#|-]/.test(sentence));
const WORDS = [...new Set(SENTENCES.join(' ').match(/\b[a-z]{4,10}\b/g))];

export function lessonMaker(seed = 1) {
  let state = seed;
  const below = (most) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * most);
  };
  const pick = (list) => list[below(list.length)];
  return () => {
    // Neighbouring sentences keep to one subject.
    const start = below(SENTENCES.length - 2);
    const [first, second] = SENTENCES.slice(start, start + 2);
    const place = `See \`${pick(WORDS)}_${pick(WORDS)}()\` in src/${pick(WORDS)}/${pick(WORDS)}.ts.`;
    return {
      title: first.split(' ').slice(0, 9).join(' ').replace(/\W+$/, ''),
      body: [second, pick(SENTENCES), pick(SENTENCES), place].join(' '),
      tier: pick(['bronze', 'bronze', 'silver', 'gold']),
    };
  };
}
