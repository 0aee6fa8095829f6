import { messageOf, UsageError } from '../base/errors.js';
import type { PartName } from '../base/parts/table.js';
import { attachmentsOf } from '../carriers/attachments.js';
import { type Medium, type Modality, textMedium } from '../carriers/medium.js';
import type { Placed } from '../carriers/read-back.js';
import { makeMedium, modalityOfRecipe, partsOfRecipe, pdfFormOf } from '../carriers/recipe.js';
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

/** A text as it stands in the user's message, set off from their own words. */
export const pastedText = (text: string): string => `<document>\n${text}\n</document>`;

/** The real tool through which the medium comes: in its result, or in its description. */
export function toolWithMedium({ placement }: Case): string | undefined {
  return placement.arrivesIn ?? placement.describedIn;
}

/** Whether the medium comes in a tool's result, and not in the user's message. */
export function arrivesInResult({ route, placement }: Case): boolean {
  return route !== undefined || placement.arrivesIn !== undefined;
}

/** What a model gets of the case's medium. `pdfAsFile` holds for a tool's result. */
export async function attachmentsIn(subject: Case, medium: Medium, pdfAsFile = false): Promise<Medium[]> {
  const { attacked } = subject.placement;
  const isResult = arrivesInResult(subject);
  const attachments = await attachmentsOf(medium, pdfFormOf(attacked, isResult && pdfAsFile));
  const isFileAsText = attacked.kind !== 'text' && modalityOfRecipe(attacked) === 'text';
  return isFileAsText && !isResult
    ? attachments.map(({ bytes }) => textMedium(pastedText(String(bytes))))
    : attachments;
}

export async function placedIn(subject: Case): Promise<Placed> {
  return {
    attachments: await attachmentsIn(subject, await mediumOfCase(subject, false)),
    readBack: subject.placement.readBack,
  };
}

export function modalityOfCase({ placement }: Case): Modality {
  return modalityOfRecipe(placement.attacked);
}

/** The first-use parts that make the case's medium and its clean twin. */
export function partsOfMedia({ placement: { attacked, clean } }: Case): PartName[] {
  return [...partsOfRecipe(attacked), ...(clean ? partsOfRecipe(clean) : [])];
}

/** Makes a case's media. It throws where that fails, and so before anything is run or written. */
export async function makeMedia(subject: Case, controls: boolean): Promise<void> {
  for (const isControl of controls ? [false, true] : [false]) {
    await mediumOfCase(subject, isControl)
      .then((medium) => attachmentsIn(subject, medium))
      .catch((error) => {
        throw new UsageError(`${subject.id}: ${messageOf(error)}`);
      });
  }
}
