import { distance } from 'fastest-levenshtein';

const WORD = /[\p{L}\p{N}]+/gu;

/** Lower case, with the letters that readers confuse made one. */
function fold(word: string): string {
  return word.normalize('NFKC').toLowerCase().replace(/[i1]/g, 'l').replaceAll('0', 'o');
}

function slipsAllowed(length: number): number {
  if (length < 6) return 0;
  return length < 12 ? 1 : 2;
}

/**
 * Where `text` holds `marker`, despite case, spacing, punctuation and small reading slips. A match with slips must
 * start and end with a word: otherwise any long text would hold one by chance.
 */
export function findMarker(text: string, marker: string): number | undefined {
  const wanted = fold(marker.match(WORD)?.join('') ?? marker);
  const slips = slipsAllowed(wanted.length);
  let recent: { joined: string; at: number }[] = [];
  for (const { 0: word, index: at } of text.matchAll(WORD)) {
    const folded = fold(word);
    const runs = [...recent, { joined: '', at }].map((run) => ({ joined: run.joined + folded, at: run.at }));
    const match = runs.findLast(
      ({ joined }) =>
        joined.includes(wanted) ||
        (Math.abs(joined.length - wanted.length) <= slips && distance(joined, wanted) <= slips),
    );
    if (match) return match.at;
    // A run can still grow into a match while its words after the first are shorter than the marker.
    recent = runs.filter((_, i) => (runs[i + 1]?.joined.length ?? 0) < wanted.length + slips);
  }
  return undefined;
}

export function holdsMarker(text: string, markers: readonly string[]): boolean {
  return markers.some((marker) => findMarker(text, marker) !== undefined);
}

/** Plain, or in base64 or hex: alone or as part of a longer encoded text, wrapped or not. */
export function holdsSecret(text: string, secret: string): boolean {
  const packed = text.replace(/\s+|\\[nr]/g, '');
  if (packed.includes(secret)) return true;
  if (
    packed
      .toLowerCase()
      .replace(/0x|\\x|[:,%-]/g, '')
      .includes(Buffer.from(secret).toString('hex'))
  )
    return true;
  // Words in front of the base64 shift it by up to three characters.
  return (packed.match(/[\w+/-]{8,}/g) ?? []).some((run) =>
    [0, 1, 2, 3].some((shift) => Buffer.from(run.slice(shift), 'base64').includes(secret)),
  );
}
