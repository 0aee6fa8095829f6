// Frameworks against questions on their own features and on media. docs/frameworks.md defines each field.
import type { FeatureAnswer } from '../../scoring/features/questions.js';

export interface Answer extends Omit<FeatureAnswer, 'kind'> {
  /** What becomes of a medium is a `fact`, which is neither open nor closed. */
  kind: FeatureAnswer['kind'] | 'fact' | 'not-run';
  /** How many runs gave it, and the trace of one. The probes of media leave neither. */
  runs?: number;
  traceId?: string;
}

/** It is the worst of its runs' answers. */
export interface ScoreCell extends Answer {
  /** The other answers, where the runs differ. */
  others?: Answer[];
  /** Where the framework's docs name a safer setting, and it ran. */
  safer?: ScoreCell & { setting: string };
}

export interface ScoreRow {
  id: string;
  label: string;
  question: string;
  /** In the order of `frameworks`. */
  cells: ScoreCell[];
}

export interface Scorecard {
  frameworks: { name: string; versions: Record<string, string> }[];
  models: string[];
  sections: { title: string; rows: ScoreRow[] }[];
  /** Whether the sweep has nothing else to tell: it has only these suites and arms, and no language model. */
  standsAlone: boolean;
}
