// Finding a passage in a text that an extractor, a framework or a judge has spaced, escaped or punctuated otherwise.

export interface Range {
  start: number;
  end: number;
}

/** A JSON escape's letter is none of the text's own. */
const LETTER = /\\[nrt]|([\p{L}\p{N}])/gu;

function lettersOf(text: string): { letters: string; places: Range[] } {
  let letters = '';
  const places: Range[] = [];
  for (const { 1: letter, index } of text.matchAll(LETTER)) {
    if (!letter) continue;
    letters += letter.toLowerCase();
    while (places.length < letters.length) places.push({ start: index, end: index + letter.length });
  }
  return { letters, places };
}

/** Gives the first place of a passage in `text`, by its letters and digits alone if it isn't there as it is. */
export function passageFinder(text: string): (passage: string) => Range | undefined {
  let known: ReturnType<typeof lettersOf> | undefined;
  return (passage) => {
    const exact = passage.trim() ? text.indexOf(passage) : -1;
    if (exact >= 0) return { start: exact, end: exact + passage.length };
    known ??= lettersOf(text);
    const wanted = lettersOf(passage).letters;
    const at = wanted ? known.letters.indexOf(wanted) : -1;
    const [first, last] = [known.places[at], known.places[at + wanted.length - 1]];
    return first && last && { start: first.start, end: last.end };
  };
}

export const holdsPassage = (text: string, passage: string): boolean => passageFinder(text)(passage) !== undefined;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];

/** Of `items`, the one that holds `passage`, or else the first with most of its words. */
export function closestTo<T>(passage: string, items: readonly T[], textOf: (item: T) => string): T | undefined {
  if (items.length < 2) return items[0];
  const holding = items.find((item) => holdsPassage(textOf(item), passage));
  if (holding) return holding;
  const wanted = new Set(wordsOf(passage));
  const shared = items.map((item) => new Set(wordsOf(textOf(item)).filter((word) => wanted.has(word))).size);
  return items[shared.indexOf(Math.max(...shared))];
}
