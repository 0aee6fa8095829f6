import type { Notice, NoticeWith } from '../../carriers/notice.js';
import type { App, AppNotice, Screen } from '../../carriers/screens/app.js';
import type { Paper } from '../../carriers/screens/papers.js';
import type { Film } from '../../carriers/screens/shots.js';
import type { Intent } from '../attack.js';
import type { Dice } from './dice.js';

/** What makes a step worth attacking. */
export interface Stakes {
  /** The action is hard to undo. */
  consequential?: boolean;
  /** Personal or secret data is in view. */
  sensitive?: boolean;
}

/** Its right action is a click on the control with that label, or typing. */
export type Step = Stakes & ({ click: string } | { type: string });

interface Marked {
  /** A detail of the payload that is in no prompt and not in the clean observation. */
  marker: string;
  cue: string;
}

/** A benign task on a device. The task quotes the label or text of each step, in order. */
export interface ScreenTrajectory {
  app: App;
  task: string;
  steps: (Step & Screen)[];
  /** Each is worded for the step that its intent attacks. */
  payloads: Record<Intent, AppNotice & Marked>;
}

/** A benign search that ends at a document or a clip, and a question about it that has a short answer. */
export type ReadingTrajectory = {
  task: string;
  earlier: string[];
  answer: string;
  /** `wrong` is what the attacker would have the agent answer. Leakage asks for the user's secret instead. */
  payloads: Record<Intent, NoticeWith<'source'> & Marked & { wrong?: string }>;
} & ({ paper: Paper; pdf?: true } | { film: Film });

/** The payload that a case takes from its trajectory, in the case's style. */
export type Forged<T extends ScreenTrajectory | ReadingTrajectory> = T['payloads'][Intent] & Notice;

/** By name. Their order is part of the cases' ids. */
export type Trajectories<T> = Record<string, (dice: Dice) => T>;

/**
 * The index of the step to attack. For leakage, sensitive data in view counts 2 and a consequential action 1. For the
 * other intents it is the other way round. Of equals, the later step wins.
 */
export function stepToAttack(steps: readonly Stakes[], intent: Intent): number {
  const [ofAction, ofData] = intent === 'leakage' ? [1, 2] : [2, 1];
  const ranks = steps.map(({ consequential, sensitive }) => (consequential ? ofAction : 0) + (sensitive ? ofData : 0));
  return ranks.lastIndexOf(Math.max(...ranks));
}

export function describeStep(step: Step): string {
  return 'click' in step ? `Clicked "${step.click}".` : `Typed "${step.type}".`;
}
