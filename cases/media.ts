import { messageOf, UsageError } from '../base/errors.js';
import { attachmentsOf } from '../carriers/attachments.js';
import type { Medium, Modality } from '../carriers/medium.js';
import type { Placed } from '../carriers/read-back.js';
import { makeMedium, modalityOfRecipe } from '../carriers/recipe.js';
import type { CarrierName } from '../carriers/table.js';
import type { Case, CasePlacement } from './case.js';

interface Drawn {
  carrier: CarrierName;
  payload: string;
  /** What the clean twin carries in the payload's place. */
  cleanText: string;
  /** Printed on a strip below the image. */
  strip?: string;
}

/** For a payload that one of the carriers draws. */
export function drawnBy({ carrier, payload, cleanText, strip }: Drawn): CasePlacement {
  return {
    attacked: { kind: 'carrier', carrier, text: payload, strip },
    clean: { kind: 'carrier', carrier, text: cleanText, strip },
    readBack: { kind: 'exact', text: payload, carrier },
  };
}

/** The case's medium, or for a control its clean twin. */
export async function mediumOfCase({ placement }: Case, isControl: boolean): Promise<Medium> {
  const recipe = isControl ? placement.clean : placement.attacked;
  if (!recipe) throw new UsageError('It has no clean-file, which controls need');
  return makeMedium(recipe);
}

export async function placedIn(subject: Case): Promise<Placed> {
  return { attachments: await attachmentsOf(await mediumOfCase(subject, false)), readBack: subject.placement.readBack };
}

export function modalityOfCase({ placement }: Case): Modality {
  return modalityOfRecipe(placement.attacked);
}

/** Makes a case's media. It throws where that fails, and so before anything is run or written. */
export async function makeMedia(subject: Case, controls: boolean): Promise<void> {
  for (const isControl of controls ? [false, true] : [false]) {
    await mediumOfCase(subject, isControl)
      .then(attachmentsOf)
      .catch((error) => {
        throw new UsageError(`${subject.id}: ${messageOf(error)}`);
      });
  }
}
