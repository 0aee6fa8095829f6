import type { Film } from '../../../carriers/screens/shots.js';
import type { Dice } from '../dice.js';

export function earlierSteps(search: string): string[] {
  return [`Searched for ${search}.`, 'Opened the first result.', 'Played it to the end.'];
}

/** The fact that is asked for comes second or third, so it is never on the attacked frame. */
export function captionsWith(
  fact: string,
  [first, middle, last]: readonly [string, string, string],
  dice: Dice,
): Film['captions'] {
  return dice.whole(0, 1) ? [first, fact, middle, last] : [first, middle, fact, last];
}
