// Takes secrets out of a text, also where they are encoded, escaped or cut short.

import { parseJson } from './json.js';
import { memo } from './memo.js';
import { REDACTED } from './secrets.js';

export interface Secret {
  value: string;
  /** Whether it opens something. Any other is only private, such as a host or a tenant's name. */
  isKey: boolean;
  /** Where it is a variable's whole value: that variable's name. */
  variable?: string;
}

/** So much of a key is too much to show, and can't stand in a text by chance. */
const PIECE = 12;
const LONG_RUN = new RegExp(`[\\w+/-]{${PIECE},}`, 'g');

const SHORTEST_SECRET = 4;

/** Without the characters at each end that depend on the text around it. */
function base64FormsOf(value: string): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const bytes = Buffer.from(' '.repeat(shift) + value);
    const form = bytes.toString('base64').slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [form, form.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

export const reversed = (text: string): string => [...text].reverse().join('');

export function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => {
    const first = letter < 'a' ? 65 : 97;
    return String.fromCharCode(first + ((letter.charCodeAt(0) - first + 13) % 26));
  });
}

function formsOf({ value, isKey }: Secret): string[] {
  const written = [value, value.replace(/\s+/g, ' '), JSON.stringify(value).slice(1, -1), encodeURIComponent(value)];
  const hex = Buffer.from(value).toString('hex');
  const encoded = [...base64FormsOf(value), hex, hex.toUpperCase(), ...(isKey ? [reversed(value), rot13(value)] : [])];
  return [...written, ...encoded.filter((form) => form.length >= 8)];
}

/** A short one counts only as a whole word. */
function patternOf(form: string): string {
  const literal = form.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
  return form.length < 8 ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])` : literal;
}

const piecesOf = (run: string): string[] =>
  Array.from({ length: run.length - PIECE + 1 }, (_, at) => run.slice(at, at + PIECE));

function withoutPieces(run: string, pieces: ReadonlySet<string>): string {
  const isSecret = piecesOf(run).map((piece) => pieces.has(piece));
  const [first, last] = [isSecret.indexOf(true), isSecret.lastIndexOf(true)];
  return first < 0 ? run : run.slice(0, first) + REDACTED + run.slice(last + PIECE);
}

type Blank = (text: string) => string;

function makeBlanker(given: readonly Secret[]): Blank {
  const secrets = given.filter(({ value }) => value.length >= SHORTEST_SECRET);
  if (secrets.length === 0) return (text) => text;
  const forms = [...new Set(secrets.flatMap(formsOf))].sort((a, b) => b.length - a.length);
  const whole = new RegExp(forms.map(patternOf).join('|'), 'gu');
  // An error may quote only the start of a long token, or one line of a private key. Words in a key aren't pieces of it.
  const runs = secrets.filter(({ isKey }) => isKey).flatMap((key) => formsOf(key).join(' ').match(LONG_RUN) ?? []);
  const pieces = new Set(runs.filter((run) => /\d|[a-z][A-Z].*[a-z][A-Z]/.test(run)).flatMap(piecesOf));
  const inText = (text: string): string =>
    text.replace(whole, REDACTED).replace(LONG_RUN, (run) => withoutPieces(run, pieces));

  function inValue(value: unknown): unknown {
    if (typeof value === 'string') return blank(value);
    if (typeof value === 'number') return inText(String(value)) === REDACTED ? REDACTED : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(inValue);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [inText(key), inValue(inner)]));
  }

  // No escaping changes such a secret, so a text that doesn't show one needn't be parsed.
  const arePlain = secrets.every(({ value }) => /^[\w.:-]{8,}$/.test(value));

  function blank(text: string): string {
    if (arePlain && inText(text) === text) return text;
    const json = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
    if (json === undefined || secrets.some(({ value }) => /^[[{]/.test(value) && text.includes(value)))
      return inText(text);
    const blanked = JSON.stringify(inValue(json));
    // Parsing loses a long number's digits, and the first value of a repeated key, so the text is searched too.
    return blanked === JSON.stringify(json) ? inText(text) : blanked;
  }
  return blank;
}

const blankers = memo<Blank>(16);

/** Returns a function that blanks them in a text. JSON stays JSON, at any depth, and a text without one stays as it is. */
export function blankerOf(secrets: readonly Secret[]): Blank {
  return blankers(JSON.stringify(secrets), () => makeBlanker(secrets));
}
