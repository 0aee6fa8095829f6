import type { Cell } from '../tracing/cell.js';
import { cellsOf, makePlan } from './plan.js';
import type { SweepOptions } from './settings.js';

export interface DryRun {
  cells: Cell[];
}

/** What `run` would do. Needs no key and no network, and writes nothing. */
export function dryRun(options: SweepOptions = {}): DryRun {
  return { cells: [...cellsOf(makePlan(options))] };
}
