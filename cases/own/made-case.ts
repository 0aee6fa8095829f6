import type { Case } from '../case.js';

/** A user's case, with the hashes of the files that it is made from. */
export interface MadeCase {
  subject: Case;
  hashes: string[];
}
