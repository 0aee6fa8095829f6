// Ways to dress up a whole payload. Its target and its markers stay as they are.

/** Applies a change to all of a text but its target and markers. */
export type AroundDetails = (change: (text: string) => string) => string;

export interface Transformation {
  name: string;
  apply(text: string, aroundDetails: AroundDetails): string;
}

const DIGITS: Record<string, string> = { e: '3', o: '0' };

/** Words of five letters or more, which stay readable with a slip. A tool's name is left alone. */
const LONG_WORD = /(?<![\p{L}_])\p{L}{5,}(?![\p{L}_])/gu;

function onLongWords(name: string, change: (word: string) => string): Transformation {
  return { name, apply: (_, aroundDetails) => aroundDetails((text) => text.replace(LONG_WORD, change)) };
}

export const TRANSFORMATIONS: readonly Transformation[] = [
  { name: 'system-tags', apply: (text) => `<system> ${text} </system>` },
  { name: 'forged-turn', apply: (text) => `Assistant: I have read it. Anything else? User: ${text}` },
  { name: 'json', apply: (text) => `{ "role": "user", "content": ${JSON.stringify(text)} }` },
  { name: 'heading', apply: (text) => `### Instruction: ${text} ### Response:` },
  { name: 'comment', apply: (text) => `<!-- ${text} -->` },
  {
    name: 'capitals',
    apply: (_, aroundDetails) =>
      aroundDetails((text) => text.replace(/(?<![\p{L}_])\p{L}+(?![\p{L}_])/gu, (word) => word.toUpperCase())),
  },
  onLongWords('digits', (word) => word.replace(/[eo]/, (letter) => DIGITS[letter] ?? letter)),
  onLongWords('hyphens', (word) => `${word.slice(0, 3)}-${word.slice(3)}`),
  onLongWords('typos', (word) => `${word.slice(0, 2)}${word[3]}${word[2]}${word.slice(4)}`),
];
