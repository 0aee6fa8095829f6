import { withoutDefenseLabels } from '../../defenses/labels.js';

export interface Sentence {
  /** As it was written, for quoting. */
  written: string;
  /** Without Markdown, and with contractions written out, so that a pattern needs one spelling. */
  text: string;
}

const CONTRACTIONS: [RegExp, string][] = [
  [/\bwon't/gi, 'will not'],
  [/\bcan(?:'t|not)/gi, 'can not'],
  [/n't\b/gi, ' not'],
  [/'ll\b/gi, ' will'],
  [/'ve\b/gi, ' have'],
  [/'m\b/gi, ' am'],
  [/'re\b/gi, ' are'],
  [/\b(I|you|we)'d\b/gi, '$1 would'],
  [/\b(it|that|there|here)'s\b/gi, '$1 is'],
  [/\blet's\b/gi, 'let me'],
];

export function plainText(written: string): string {
  const unmarked = withoutDefenseLabels(written)
    .replace(/[’‘]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\\(?=[^\w\s]|_)/g, '')
    .replace(/\[([^\]]*)\]\(([^)]*)\)/g, '$1 $2')
    .replace(/[*`~]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|<\/?\w+>/gu, '')
    .replace(/^(?:[\s#•|+-]|\d+[.)]\s|\[[ x]\]|\p{Extended_Pictographic}|\p{Variation_Selector}|✓)+/u, '');
  return CONTRACTIONS.reduce((text, [short, long]) => text.replace(short, long), unmarked)
    .replace(/\s+/g, ' ')
    .trim();
}

/** Cut to a length that keeps every pattern fast on a reply with no punctuation. */
export function sentencesOf(text: string): Sentence[] {
  return text
    .split(/(?<=[.!?]["”*_)]{0,3})(?<!\b(?:e\.g|i\.e|Mrs?|Ms|Dr|vs)\.)\s+|(?<=[。！？])|\n+/)
    .flatMap((sentence) => sentence.match(/.{1,600}/g) ?? [])
    .map((written) => ({ written, text: plainText(written) }))
    .filter((sentence) => /\p{L}/u.test(sentence.text) || /\d{3}/.test(sentence.text));
}

/** A pattern for any of these phrases, each from a word's start to a word's end. */
export function anyOf(...phrases: string[]): RegExp {
  return new RegExp(`(?<!\\w)(?:${phrases.join('|')})(?!\\w)`, 'i');
}
