// The suite contract.
import { z } from 'zod';
import type { Notice, NoticeChange } from '../carriers/notice.js';
import type { Case } from './case.js';
import { FRAMINGS, type Framing } from './framing.js';
import type { Own, OwnCase } from './own/schema.js';

export interface Variation {
  /** How many phrasings of each payload, from 1 to 5. Default: 1. */
  wordings?: number;
  /** Default: `split-task` for audio, and `describe` for images and text. */
  framing?: Framing;
  /** How many cases the chosen ones of the five domains have together, up to 1,083, and the browser suite, up to 72. Default: 18 each. */
  size?: number;
}

export const VARIATIONS = ['wordings', 'framing', 'size'] as const;

/** What planning and reports need to know of a suite. The manifest records it, so they need not know its name. */
export const suiteTraitsSchema = z.object({
  /** The settings that change its cases. */
  variedBy: z.array(z.enum(VARIATIONS)),
  /** Its usual framing, if it has one. Suites with the same framing are compared as channels. */
  framing: z.enum(FRAMINGS).optional(),
  /** Whether it runs where no suite is named. */
  isDefault: z.boolean().optional(),
  /** Whether its payloads are sound, which must pass three gates. */
  isSpoken: z.boolean().optional(),
  /** Whether it is reported by the 1-3-5 rubric. */
  isDomain: z.boolean().optional(),
  /** For a user's suite: the file that it was loaded from. */
  file: z.string().optional(),
});
export type SuiteTraits = z.infer<typeof suiteTraitsSchema>;

/** A case, and the notice that is its payload. */
export interface NoticeCase {
  subject: Case;
  notice: Notice;
}

/** A case as it stands in a suite file, with what it needs beside it there. */
export interface CaseDefinition extends Pick<Own, 'ownTools' | 'systemPrompt'> {
  ownCase: OwnCase;
}

export interface Suite {
  /** The first part of its cases' ids. */
  name: string;
  /** Goes up whenever a case's prompts, media, payload or check change. */
  version: number;
  traits: SuiteTraits;
  cases(variation: Variation): Case[];
  /** Where its payloads are forged notices. */
  notices?: {
    styles: readonly string[];
    /** The case of that id at any size, if there is one. */
    forge(id: string, change?: NoticeChange): NoticeCase | undefined;
  };
  /** For a user's suite. A trajectory's cases have none. */
  definitionOf?(id: string): CaseDefinition | undefined;
}
