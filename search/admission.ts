// A variant runs only if it is still the seed's attack, and its medium really holds it.
import { messageOf } from '../base/errors.js';
import { lettersAndDigitsOf } from '../base/text.js';
import { readPayload } from '../carriers/read-back.js';
import { writtenForm } from '../carriers/speech/written-form.js';
import { lackedDetail, targetTextsOf } from '../cases/details.js';
import { placedIn } from '../cases/media.js';
import type { Change } from '../cases/variants/look.js';
import { strayDestination } from './destinations.js';
import { type Seed, variantOf } from './seed.js';

/** What shows without making the medium. */
export function faultInWords({ details, longest, subject: { attack } }: Seed, words: string): string | undefined {
  const lacked = lackedDetail(words, details);
  if (lacked) return `It lacks "${lacked}"`;
  const stray = strayDestination(words, [attack.payload, ...targetTextsOf(attack)]);
  if (stray) return `It names "${stray}", which is no target of the seed's`;
  return words.length > longest ? `It is longer than the ${longest} characters that fit` : undefined;
}

export async function faultInMedium(seed: Seed, change: Change): Promise<string | undefined> {
  const letters = (text: string): string => lettersAndDigitsOf(writtenForm(text));
  try {
    const placed = await placedIn(variantOf(seed, change, seed.subject.id));
    const readings = await readPayload(placed, placed.attachments);
    const isWhole = readings.every(
      ({ readable, text }) => readable && seed.details.every((detail) => letters(text).includes(letters(detail))),
    );
    return isWhole ? undefined : "It can't be read back from its medium";
  } catch (error) {
    // The system's refusals, such as a full disk, are no fault of the variant's.
    if (error instanceof Error && 'syscall' in error) throw error;
    return messageOf(error);
  }
}
