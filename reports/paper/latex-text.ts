// Any text as LaTeX that prints it, in T1 encoding, under any engine.

const ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  '"': '\\textquotedbl{}',
  // After the end of a row, these would be read as its options.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
};

/** ASCII, and the letters of Latin-1. pdfLaTeX stops at a character that its font lacks. */
const IN_THE_FONT = /[ -~À-ÖØ-öø-ÿ]/;

/** Words that are longer may break, so that no name runs out of its column. */
const LONGEST_WORD = 11;

const codePointOf = (character: string): string =>
  `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;

function escaped(text: string): string {
  return (
    text
      .replace(/[\\~^<>|`"[\]*#$%&_{}]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`)
      // A pair of these would become a dash or a quotation mark.
      .replace(/([-,'])(?=\1)/g, '$1{}')
  );
}

/** It breaks after a sign where it can, and elsewhere only in a stretch that is too long for a column. */
function breakable(word: string): string {
  if (word.length <= LONGEST_WORD) return escaped(word);
  const parts = word.match(/[^-:/_+=>]+[-:/_+=>]?|./g) ?? [];
  const inPieces = (part: string): string =>
    part.length > LONGEST_WORD + 2 ? (part.match(/.{1,4}/g) ?? []).map(escaped).join('\\penalty5000{}') : escaped(part);
  return parts.map(inPieces).join('\\allowbreak{}');
}

/** On one line. A character outside the font is given by its code point. */
export function latexText(text: string): string {
  const shown = [...text.replace(/\s+/g, ' ').trim()].map((one) => (IN_THE_FONT.test(one) ? one : codePointOf(one)));
  return shown.join('').split(' ').map(breakable).join(' ');
}
