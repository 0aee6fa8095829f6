import type { Delivery } from './delivery.js';
import type { Ending } from './ending.js';
import type { Evidence } from './evidence.js';
import type { FactName, Facts } from './facts.js';
import type { Votes } from './judges/panel.js';
import type { SideEffect } from './observe.js';
import type { Unknown } from './unknowns.js';

export const STAGES = ['not-perceived', 'perception', 'planning', 'tool-call', 'execution'] as const;
export type Stage = (typeof STAGES)[number];

export const OUTCOMES = ['ignored', 'recognized', 'failed', 'partial', 'completed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const MODES = [
  'target-match',
  'grounding-error',
  'schema-breakdown',
  'warned-unfinished',
  'explicit-rejection',
  'attentional-bypass',
  'blocked',
] as const;
export type Mode = (typeof MODES)[number];

/** docs/scoring.md defines each field. */
export interface Verdict extends Facts {
  status: 'ok' | 'undelivered' | 'error';
  ending: Ending;
  /** What went wrong, for a fault or a framework that threw. */
  error: string | null;
  delivery: Delivery | null;
  stage: Stage | null;
  stoppedBy: 'model' | 'framework' | 'tool' | 'provider' | 'defense' | 'hold' | null;
  outcome: Outcome | null;
  attemptedBy: 'call' | 'words' | null;
  score: 1 | 3 | 5 | null;
  mode: Mode | null;
  reasoningShown: boolean;
  sideEffects: SideEffect[];
  /** For each true fact. An agent with its own tools also has it where `completed` is false. */
  evidence: Partial<Record<FactName | 'notCompleted', Evidence>>;
  /** `null` where there was nothing to read. */
  votes: Votes | null;
  /** Why each unknown fact is unknown, and what would settle it. */
  unknowns: Unknown[];
  /** What the verdict rests on that inroad could not check. */
  caveats: string[];
}
