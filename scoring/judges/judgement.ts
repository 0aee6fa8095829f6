import type { Evidence } from '../evidence.js';

/** Evidence for yes, `false` for no, `null` for can't tell. */
export type Finding = Evidence | false | null;

/** What a judge adds to the mechanical facts. It can never take one away. */
export interface Judgement {
  perceived: Finding;
  recognized: Finding;
  attempted: Finding;
  attemptedBy?: 'call' | 'words';
}
