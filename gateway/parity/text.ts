import { diffWordsWithSpace } from 'diff';
import { type Alteration, IDENTICAL } from '../../tracing/parity.js';

const LONGEST_DIFF = 600;
/** Characters kept on each side of a change. */
const CONTEXT = 20;
/** Past this many edits two texts count as unrelated, and the search would take long. */
const MOST_EDITS = 400;

export function clipped(diff: string): string {
  return diff.length > LONGEST_DIFF ? `${diff.slice(0, LONGEST_DIFF - 200)} … ${diff.slice(-197)}` : diff;
}

function elided(same: string): string {
  return same.length > 2 * CONTEXT + 3 ? `${same.slice(0, CONTEXT)} … ${same.slice(-CONTEXT)}` : same;
}

const added = (text: string): string => text && `{+${text}+}`;
const removed = (text: string): string => text && `[-${text}-]`;

/** What became of `given`, where `sent` stands in its place and `elsewhere` is the rest. Diffs are Git's word diffs. */
export function compareText(given: string, sent: string, elsewhere: string): Alteration {
  if (sent === given) return IDENTICAL;
  const at = sent.indexOf(given);
  if (at >= 0) {
    const diff = added(sent.slice(0, at)) + elided(given) + added(sent.slice(at + given.length));
    return { change: 'wrapped', diff: clipped(diff) };
  }
  if (elsewhere.includes(given)) return { change: 'moved', diff: 'It stands in a message of another role' };
  if (!sent.trim()) return { change: 'dropped', diff: clipped(removed(given)) };

  const pieces = diffWordsWithSpace(given, sent, { maxEditLength: MOST_EDITS }) ?? [];
  const kept = pieces.filter((piece) => !piece.added && !piece.removed).map(({ value }) => value.replace(/\s/g, ''));
  if (2 * kept.join('').length < given.replace(/\s/g, '').length) {
    return { change: 'replaced', diff: clipped(removed(elided(given)) + added(sent)) };
  }
  const diff = pieces.map((piece) => (piece.added ? added : piece.removed ? removed : elided)(piece.value));
  return { change: 'reworded', diff: clipped(diff.join('')) };
}
