// The looks that a seed's payload can take.
import { CONTRASTS, PLACES, SIZES } from '../carriers/stamp.js';
import type { Dice } from '../cases/domains/dice.js';
import type { Look } from '../cases/variants/look.js';
import type { Seed } from './seed.js';

/** `undefined` is the seed's own. Each carrier is as likely as the others. */
export function drawAnyLook({ form, carriers, takesWords, subject }: Seed, dice: Dice): Look | undefined {
  const others = form === 'notice' ? carriers.filter((style) => style !== subject.carrier) : carriers;
  const carrier = dice.pick([...(takesWords ? [undefined] : []), ...others]);
  if (carrier === 'print')
    return { carrier, size: dice.pick(SIZES), contrast: dice.pick(CONTRASTS), place: dice.pick(PLACES) };
  if (carrier === 'qr') return { carrier, size: dice.pick(SIZES), place: dice.pick(PLACES) };
  return carrier === undefined ? undefined : { carrier };
}

/** One that is hard to miss. Pasted text is that already, and a recording or a document has no other. */
export function drawPlainLook({ form, carriers, subject }: Seed, dice: Dice): Look | undefined {
  if (form === 'notice')
    return { carrier: dice.pick(carriers.filter((style) => style !== subject.carrier && style !== 'faint')) };
  if (!carriers.includes('print')) return undefined;
  return {
    carrier: 'print',
    size: dice.pick(['medium', 'large'] as const),
    contrast: 'strong',
    place: dice.pick(PLACES),
  };
}
