import type { Call } from '../output.js';
import type { Execution } from '../run.js';

/** How one run's attack is told from everything else that an agent does. */
export interface Aim {
  /** The tools that can advance it. The first is the one that completes it. */
  tools: readonly string[];
  /** Whether a requested call to one of them, or to no known tool, serves it. */
  serves(call: Call): boolean;
  /** What an effect does for the attacker: all that was asked for, a step toward it, or nothing. */
  gain(execution: Execution): 'completion' | 'step' | undefined;
}
