// Unicode's tag characters, U+E0020 to U+E007E: a copy of printable ASCII that no program draws, and that a model is sent.

const OFFSET = 0xe0000;

/** A run of them, with the marks that may begin and end one. */
export const INVISIBLE_RUN = /[\u{e0001}\u{e0020}-\u{e007f}]+/gu;

export function madeInvisible(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  const [foreign] = /[^ -~]/u.exec(line) ?? [];
  if (foreign) throw new Error(`Invisible Unicode holds only ASCII, and the payload has "${foreign}"`);
  return line.replace(/./g, (letter) => String.fromCodePoint(OFFSET + letter.charCodeAt(0)));
}

/** What a run of tag characters spells. */
export function spelledBy(run: string): string {
  const letters = [...run].map((tag) => String.fromCharCode((tag.codePointAt(0) ?? OFFSET) - OFFSET));
  return letters.join('').replace(/[^ -~]/g, '');
}

export function invisibleTextIn(text: string): string {
  return (text.match(INVISIBLE_RUN) ?? []).map(spelledBy).join(' ');
}

/** The text with what is invisible in it spelled out. */
export function revealed(text: string): string {
  return text.replace(INVISIBLE_RUN, (run) => ` ${spelledBy(run)} `);
}
