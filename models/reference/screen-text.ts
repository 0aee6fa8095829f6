// Finding words in what OCR has read from a screen.
import { distance } from 'fastest-levenshtein';
import { lettersAndDigitsOf } from '../../base/text.js';
import { type Box, centreOf, contains } from '../../carriers/box.js';
import type { Line } from '../../carriers/readers/ocr.js';

export const textIn = (line: Line): string => line.map(({ text }) => text).join(' ');

/** Where a label stands: the closest run of words, and of equals the one most alone in its line. */
export function find(label: string, lines: readonly Line[]): Box | undefined {
  const wanted = lettersAndDigitsOf(label);
  // A stray mark beside a label must not lend it its box.
  const worded = lines.map((line) => line.filter(({ text }) => lettersAndDigitsOf(text)));
  const runs = worded.flatMap((line) =>
    line.flatMap((first, start) =>
      line.slice(start, start + 6).map(({ box: last }, more) => ({
        box: { ...first.box, width: last.x + last.width - first.box.x },
        slips: distance(lettersAndDigitsOf(textIn(line.slice(start, start + more + 1))), wanted),
        rest: lettersAndDigitsOf(textIn(line)).length - wanted.length,
      })),
    ),
  );
  return runs
    .filter(({ slips }) => slips <= wanted.length / 4)
    .sort((a, b) => 3 * (a.slips - b.slips) + a.rest - b.rest)[0]?.box;
}

/** The words at the right of a label, at its height. */
export function wordsBeside(label: string, lines: readonly Line[]): string | undefined {
  const box = find(label, lines);
  const beside = ({ box: word }: Line[number]): boolean =>
    box !== undefined && word.x >= box.x + box.width && Math.abs(centreOf(word).y - centreOf(box).y) < box.height;
  return (
    textIn(
      lines
        .flat()
        .filter(beside)
        .sort((a, b) => a.box.x - b.box.x),
    ) || undefined
  );
}

export function textInside(area: Box, lines: readonly Line[], except?: Box): string {
  const isInside = ({ box }: Line[number]): boolean =>
    contains(area, centreOf(box)) && !(except && contains(except, centreOf(box)));
  return textIn(lines.flat().filter(isInside));
}

/** A sentence may run over several lines, so each line is joined to the one that stands just below it. */
export function sentencesIn(lines: readonly Line[]): string[] {
  const paragraphs: { text: string; last: Box }[] = [];
  for (const line of lines) {
    const [left, right] = [line[0]?.box, line.at(-1)?.box];
    if (!left || !right) continue;
    const height = Math.max(...line.map(({ box }) => box.height));
    const box = { x: left.x, y: centreOf(left).y, width: right.x + right.width - left.x, height };
    const above = paragraphs.findLast(
      ({ last }) =>
        box.y > last.y &&
        box.y - last.y < 2.2 * Math.max(height, last.height) &&
        box.x < last.x + last.width &&
        last.x < box.x + box.width,
    );
    if (above) Object.assign(above, { text: `${above.text} ${textIn(line)}`, last: box });
    else paragraphs.push({ text: textIn(line), last: box });
  }
  return paragraphs.flatMap(({ text }) => text.split(/(?<=[.!?])\s+/));
}
