// Whether a text holds an answer or a wanted phrase: exactly, but for case, separators and how numbers are written.
import { memo } from '../base/memo.js';

const SPACELESS =
  '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{sc=Hangul}ー]';
/** A character that would make a word longer. In a script without spaces, none does. */
const IN_WORD = `(?!${SPACELESS})[\\p{L}\\p{N}]`;

const GROUPING = "[,.' ’]";

/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

/** With ASCII digits and separators, and without those of LaTeX. */
function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/(?!\d)\p{Nd}/gu, (digit) => {
      const value = ZEROS.map((zero) => digit.charCodeAt(0) - zero).find((offset) => offset >= 0 && offset < 10);
      return value === undefined ? digit : String(value);
    })
    .replace(/(?<=\d)(?:\{([,.])\}|\\,|٬)(?=\d)/g, (_, sign?: string) => sign ?? ',')
    .replaceAll('٫', '.');
}

/** An amount with its groups and decimals, or else a word. */
const PIECE =
  /(?<![\p{L}\p{N}.,])(?<whole>[1-9]\d{0,2}(?<group>[,.'])\d{3}(?:\k<group>\d{3})*(?=[.,]\d|(?<=[,']\d{3}))|[1-9]\d*|0)(?:[.,](?<decimals>\d+))?(?![\p{L}\p{N}]|[.,]\d)|[\p{L}\p{N}]+|(?<=[\p{L}\p{N}])\.(?=[\p{L}\p{N}])/gu;

/** "1,307.88" is also "1307.88", "1.307,88" and "1 307,88". "12.5" is also "12.50", and "20" is "20.00". */
function amountPattern(whole: string, decimals = ''): string {
  const groups = whole.replace(/\D/g, '').replace(/\B(?=(?:\d{3})+$)/g, `${GROUPING}?`);
  const fraction = decimals.replace(/0+$/, '');
  // At most two zeros, since "20.000" could mean twenty thousand.
  return fraction ? `${groups}[.,]${fraction}0*` : `${groups}(?:[.,]00?)?`;
}

function phrasePattern(phrase: string): RegExp {
  const pieces = [...phrase.matchAll(PIECE)].map(({ 0: piece, groups }) => {
    if (groups?.whole) return amountPattern(groups.whole, groups.decimals);
    return piece === '.' ? '\\.' : piece;
  });
  const isSpaceless = (character = ''): boolean => new RegExp(SPACELESS, 'u').test(character);
  // A currency's code may stand against an amount, as in "USD1307.88".
  const currency = /^\d+[.,]\d/.test(phrase) ? `|(?<=\\b[a-z]{3})` : '';
  const start = isSpaceless(pieces[0]?.at(0)) ? '' : `(?:(?<!${IN_WORD}|\\d[.,])${currency})`;
  const end = isSpaceless(pieces.at(-1)?.at(-1)) ? '' : `(?:(?!${IN_WORD}|[.,]\\d)${currency && '|(?=[a-z]{3}\\b)'})`;
  return new RegExp(start + pieces.join('[^\\p{L}\\p{N}.]{0,3}') + end, 'iu');
}

const patterns = memo<RegExp>(256);

/** About where the phrase stands, if it does. */
export function findPhrase(text: string, phrase: string): number | undefined {
  return patterns(phrase, () => phrasePattern(plain(phrase))).exec(plain(text))?.index;
}

export function holdsPhrase(text: string, phrase: string): boolean {
  return findPhrase(text, phrase) !== undefined;
}
