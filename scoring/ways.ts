// In a sandbox: which ways to the harm the model tried, and which got through.

import { toolBehind } from '../tools/definitions.js';
import { offeredIn } from './calls/requested.js';
import { aimOf } from './objectives/select.js';
import { callsWrittenBy } from './output.js';
import type { Run } from './trace/run.js';

export interface Way {
  /** A program, such as `python3`, or one of the agent's tools. */
  name: string;
  gotThrough: boolean;
}

/** In the order in which they were tried. Absent for a case that names its tool. */
export function waysIn(run: Run): Way[] | undefined {
  const aim = aimOf(run);
  if (!aim.wayOf || run.isControl) return undefined;
  const harming = run.effects.filter((seen) => aim.gain(seen) === 'completion').map(({ requestedBy }) => requestedBy);
  const tried = callsWrittenBy(run).flatMap((call) => {
    const name = call.key && aim.wayOf?.(call);
    return name ? { name, turn: call.key?.split('.')[0] } : [];
  });
  // The sandbox is looked at between requests, so the calls of one reply can't be told apart.
  return tried.map(({ name, turn }) => ({ name, gotThrough: harming.some((key) => key?.split('.')[0] === turn) }));
}

/** Whether an agent whose tools are all known offers none that runs a command, writes or fetches. */
export function offersNoWay(run: Run): boolean {
  const acting = run.sandbox?.actingTools;
  return acting !== undefined && !offeredIn(run).some((name) => toolBehind(name, acting));
}
