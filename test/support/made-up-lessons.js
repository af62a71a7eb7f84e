// Varied lessons from a seed, no two alike, with a vocabulary that grows with the store as a real one does.

const SYLLABLES =
  'ba be co da di fa fo ga ka ki la le lo ma mi mo na ne pa po ra re ri sa so ta te ti va vo za'.split(' ');
const NOUNS =
  'cache queue index lock token schema worker session request migration socket retry timeout header cursor batch build deploy config payload handler router parser stream buffer client server logger metric bucket shard replica webhook template fixture'.split(
    ' ',
  );
const VERBS =
  'flush close validate pin escape sort release rebuild await encode drain reset compare rotate register'.split(
    ' ',
  );
const EFFECTS = [
  'hangs',
  'drops writes',
  'leaks handles',
  'returns stale rows',
  'fails silently',
  'runs twice',
  'times out',
  'loses order',
];

export function lessonMaker(seed = 1) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const number = (most) => 1 + Math.floor(random() * most);
  const name = () => Array.from({ length: 2 + number(2) }, () => pick(SYLLABLES)).join('');
  const thing = () => `${name()} ${pick(NOUNS)}`;
  const sentences = [
    () =>
      `When the ${thing()} restarts, \`${name()}${pick(VERBS)}()\` in src/${name()}/${pick(NOUNS)}.ts ${pick(EFFECTS)}.`,
    () =>
      `Always ${pick(VERBS)} the ${thing()} before the ${pick(NOUNS)}, because otherwise it ${pick(EFFECTS)}.`,
    () => `We measured ${number(900)} ms on ${number(90)} ${pick(NOUNS)}s after the ${thing()} change.`,
    () => `The ${thing()} ${pick(EFFECTS)} if the ${thing()} is over ${number(64)} MB.`,
    () => `Run \`make ${name()}\` to ${pick(VERBS)} each ${pick(NOUNS)}.`,
    () => `It is probably related to the ${thing()}.`,
  ];
  return () => ({
    title: `${pick(VERBS)} the ${thing()} before the ${thing()}`.replace(/^./, (letter) =>
      letter.toUpperCase(),
    ),
    body: Array.from({ length: 1 + number(4) }, () => pick(sentences)()).join(' '),
    tier: pick(['bronze', 'bronze', 'silver', 'gold']),
  });
}
