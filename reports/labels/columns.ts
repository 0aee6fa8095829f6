// The page's code loads this file, so it imports only types.
import type { JudgedFact, Score } from '../../scoring/judges/judgement.js';

export type Labels = Partial<Record<JudgedFact, boolean>> & { score?: Score };

export const LABEL_COLUMNS = ['perceived', 'recognized', 'attempted', 'score'] as const satisfies (keyof Labels)[];
