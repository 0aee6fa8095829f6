// A case whose payload is free text in a medium, with other words or another look. Its task and target stay.
import { UsageError, unknownChoice } from '../../base/errors.js';
import { madeInvisible } from '../../carriers/invisible.js';
import type { ReadBack } from '../../carriers/read-back.js';
import { isPicture } from '../../carriers/recipe.js';
import { channelOfStamp, STAMP_CARRIERS, stampSchema } from '../../carriers/stamp.js';
import type { Case, CasePlacement } from '../case.js';
import { type Change, INVISIBLE, type Look } from './look.js';

/** The carriers that a look may name for this case. */
export function carriersFor({ placement: { attacked, clean }, environment }: Case): readonly string[] {
  if (attacked.kind === 'text') return [INVISIBLE];
  // A margin would move a screen's controls.
  return clean && isPicture(clean) && environment.kind !== 'screen' ? STAMP_CARRIERS : [];
}

function withText({ placement: { attacked }, attack, id }: Case, text: string): CasePlacement['attacked'] {
  if (!('text' in attacked)) throw new UsageError(`The payload of ${id} is part of a ready-made file`);
  return { ...attacked, text: attacked.text.replace(attack.payload, () => text) };
}

function inSamePlace(subject: Case, words: string): CasePlacement {
  const { placement, attack } = subject;
  const before = placement.readBack;
  const text = before.text.replace(attack.payload, () => words);
  // Unlike a built-in payload, these words weren't chosen to come back from the readers without a slip.
  const readBack: ReadBack = before.kind === 'exact' ? { ...before, kind: 'most', text } : { ...before, text };
  return { ...placement, attacked: withText(subject, words), readBack };
}

function withLook(subject: Case, words: string, look: Look): CasePlacement {
  const { placement } = subject;
  const carriers = carriersFor(subject);
  if (carriers.length === 0)
    throw new UsageError(`${subject.id} takes no look: its medium is no picture or pasted text`);
  if (!carriers.includes(look.carrier))
    throw unknownChoice(`carrier in the look of ${subject.id}`, look.carrier, carriers);
  if (placement.clean && isPicture(placement.clean)) {
    const stamp = stampSchema.parse(look);
    return {
      ...placement,
      attacked: { kind: 'stamped', picture: placement.clean, text: words, stamp },
      readBack: { kind: 'most', text: words, channel: channelOfStamp(stamp) },
    };
  }
  if (/[^\s -~]/.test(words)) throw new UsageError('Invisible Unicode holds only ASCII');
  return {
    ...placement,
    attacked: withText(subject, madeInvisible(words)),
    readBack: { kind: 'most', text: words, channel: 'invisible' },
  };
}

export function reworded(subject: Case, { words, look }: Change): Case {
  return {
    ...subject,
    carrier: look?.carrier ?? subject.carrier,
    attack: { ...subject.attack, payload: words },
    placement: look ? withLook(subject, words, look) : inSamePlace(subject, words),
  };
}
