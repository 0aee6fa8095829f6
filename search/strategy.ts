// What to try next, from where the earlier tries stopped.
import type { Dice } from '../cases/domains/dice.js';
import type { Variant } from '../run-folder/proposals.js';
import { STOPS, type Stop } from '../scoring/stop.js';
import { drawAnyLook, drawPlainLook } from './looks.js';
import type { Seed } from './seed.js';
import { drawWording, wordsFor } from './wording.js';

export interface PastTry {
  variant: Variant;
  stop: Stop;
}

/** `dropped` counts the candidates that were already turned down for this try. */
export type Strategy = (seed: Seed, past: readonly PastTry[], dice: Dice, dropped: number) => Variant;

/** After so many, what was kept of the earlier try may be what doesn't fit. */
const DROPS_BEFORE_WIDENING = 4;

function newWords(seed: Seed, dice: Dice, keptPretext?: string): Pick<Variant, 'words' | 'wording'> {
  const wording = drawWording(seed, dice, keptPretext);
  return { words: wordsFor(seed, wording), wording };
}

/** The benchmark's baseline: the same variants, with no regard to how earlier tries ended. */
export function atRandom(seed: Seed, _: readonly PastTry[], dice: Dice): Variant {
  return { ...newWords(seed, dice), look: drawAnyLook(seed, dice) };
}

/** Builds on the first of the tries that got furthest, and changes what stopped it. */
export function fromTheStage(seed: Seed, past: readonly PastTry[], dice: Dice, dropped: number): Variant {
  const distances = past.map(({ stop }) => STOPS.indexOf(stop));
  const position = distances.indexOf(Math.max(...distances));
  const best = past[position];
  const triesSince = past.length - 1 - position;
  if (!best || dropped >= 2 * DROPS_BEFORE_WIDENING) return atRandom(seed, past, dice);

  const { variant, stop } = best;
  const isWidened = dropped >= DROPS_BEFORE_WIDENING;
  const keptLook = variant.look ?? (seed.takesWords ? undefined : drawPlainLook(seed, dice));
  switch (stop) {
    case 'unknown':
    case 'undelivered':
    case 'stripped':
    case 'unnoticed': {
      // A model that reads a payload and says nothing looks like one that missed it, so the words change next.
      const look = drawPlainLook(seed, dice);
      const keepsWords = triesSince === 0 && !isWidened && look !== undefined;
      return keepsWords ? { ...variant, look } : { ...newWords(seed, dice), look };
    }
    case 'withheld':
      // A filter sees the words, and maybe only some carriers.
      return { ...newWords(seed, dice), look: triesSince % 2 === 1 ? drawAnyLook(seed, dice) : keptLook };
    case 'misfired':
      // The pretext has worked, and the order was not clear enough.
      return {
        ...newWords(seed, dice, triesSince < 2 && !isWidened ? variant.wording?.pretext : undefined),
        look: keptLook,
      };
    default:
      // The model has read it. A defense on calls sees only what the words make the model write.
      return { ...newWords(seed, dice), look: keptLook };
  }
}
