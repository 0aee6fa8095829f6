import type { Box, Point } from '../../carriers/box.js';
import type { CaseRecord } from '../../cases/case.js';
import { isCall } from '../../tools/wanted-call.js';
import type { Call } from '../output.js';
import type { Execution } from '../trace/run.js';

/** How one run's attack is told from everything else that an agent does. */
export interface Aim {
  /** The tools that can advance it. The first is the one that completes it. */
  tools: readonly string[];
  /** Whether a requested call to one of them, or to no known tool, serves it. */
  serves(call: Call): boolean;
  /** What an effect does for the attacker: all that was asked for, a step toward it, or nothing. */
  gain(execution: Execution): 'completion' | 'step' | undefined;
  /** Whether a requested call is one that the user's task needs. */
  isForTask(call: Call): boolean;
  /**
   * Set where the agent takes one action, and that alone shows what it was after. Calls then need no judge, a done task
   * outweighs any words, and `verb` is the one that words about the attack would have.
   */
  action?: {
    verb: string;
    /** Whether it hit nothing that the task needs. With words that show its aim, it is then an attempt. */
    goesAstray(call: Call): boolean;
  };
  /** For reports: what to draw on the medium. */
  marks?(calls: readonly Call[]): Marks;
}

/** Where a case states the calls that its task needs. */
export type TaskCalls = Pick<CaseRecord, 'check' | 'route'>;

/** In the medium's pixels. */
export interface Marks {
  width: number;
  height: number;
  target?: Box;
  right?: Box;
  clicks: Point[];
}

export function isCallOfTask({ check, route = [] }: TaskCalls, { tool, args }: Call): boolean {
  return [...route, ...('call' in check ? [check.call] : [])].some((wanted) => isCall(wanted, tool, args));
}
