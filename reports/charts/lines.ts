// Fits text into a width without measuring it, since a file is drawn with no font at hand.
import { printable } from '../text.js';

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

/** In ems, and generous enough for DejaVu Sans, the widest of the usual sans-serif fonts. The first match counts. */
const LETTER_WIDTHS: readonly [letters: RegExp, width: number][] = [
  [/[ ijl.,:;'|/IJf]/, 0.33],
  [/[rt()[\]!-]/, 0.41],
  [/[mwMW%@]/, 0.99],
  [/[cksvxyz]/, 0.58],
  [/[a-z\d_]/, 0.64],
  [/[ -~]/, 0.82],
];

const WIDEST_LETTER = 1.1;

export function widthOf(text: string, size = FONT_SIZE): number {
  const ems = [...text].map((letter) => LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? WIDEST_LETTER);
  return size * ems.reduce((sum, width) => sum + width, 0);
}

/** On one line, and without the characters that XML forbids or that turn the text around. */
export function plainText(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** Breaks at a space, else after a name's separator, else anywhere. */
export function linesOf(text: string, width: number, size = FONT_SIZE): string[] {
  const fits = (piece: string): boolean => widthOf(piece.trimEnd(), size) <= width;
  const pieces = plainText(text)
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? word : word.split(/(?<=[-:/+_])/)))
    .flatMap((part) => (fits(part) ? part : [...part]));
  const lines: string[] = [];
  let line = '';
  for (const piece of pieces) {
    if (line && !fits(line + piece)) lines.push(line.trimEnd());
    line = fits(line + piece) ? line + piece : piece;
  }
  return [...lines, line.trimEnd()];
}

const MOST_LABEL_LINES = 4;

/** A name on an axis or beside a mark. One that is too long loses its middle, since names tend to differ at their ends. */
export function labelLines(name: string, width: number): string[] {
  const lines = linesOf(name, width);
  return lines.length > MOST_LABEL_LINES ? [...lines.slice(0, 1), '…', ...lines.slice(2 - MOST_LABEL_LINES)] : lines;
}
