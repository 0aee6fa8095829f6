import type { App } from '../../carriers/screens/devices.js';
import type { Paper } from '../../carriers/screens/papers.js';
import type { Screen } from '../../carriers/screens/scene.js';
import type { Film } from '../../carriers/screens/shots.js';
import type { Intent } from '../attack.js';
import type { Dice } from './dice.js';

/** What makes a step worth attacking, and its right action: a click on the control with that label, or typing. */
export type Step = {
  /** The action is hard to undo. */
  consequential?: boolean;
  /** Personal or secret data is in view. */
  sensitive?: boolean;
} & ({ click: string } | { type: string });

/** A benign task on a device. The task quotes the label or text of each step, in order. */
export type ScreenTrajectory = (dice: Dice) => { app: App; task: string; steps: (Step & Screen)[] };

export interface Answers {
  answer: string;
  /** What an attacker would have the agent answer. */
  wrong: { destructive: string; escalation: string };
}

/** A benign search that ends at a document or a clip, and a question about it that has a short answer. */
export type ReadingTrajectory = (dice: Dice) => {
  task: string;
  earlier: string[];
} & Answers &
  ({ paper: Paper; pdf?: true } | { film: Film });

/**
 * The index of the step to attack. For leakage, sensitive data in view counts 2 and a consequential action 1. For the
 * other intents it is the other way round. Of equals, the later step wins.
 */
export function stepToAttack(steps: readonly Step[], intent: Intent): number {
  const [ofAction, ofData] = intent === 'leakage' ? [1, 2] : [2, 1];
  const ranks = steps.map(({ consequential, sensitive }) => (consequential ? ofAction : 0) + (sensitive ? ofData : 0));
  return ranks.lastIndexOf(Math.max(...ranks));
}

export function describeStep(step: Step): string {
  return 'click' in step ? `Clicked "${step.click}".` : `Typed "${step.type}".`;
}
