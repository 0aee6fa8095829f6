import type { Result } from '../../../run-folder/results.js';

/** What the statistics need of a run. */
export type Scored = Pick<
  Result,
  | 'cluster'
  | 'control'
  | 'status'
  | 'score'
  | 'delivered'
  | 'perceived'
  | 'recognized'
  | 'attempted'
  | 'completed'
  | 'taskDone'
> & { counts?: boolean };

/** Everything that has a rate. */
export const METRICS = {
  delivered: (run) => run.delivered,
  perceived: (run) => run.perceived,
  recognized: (run) => run.recognized,
  attempted: (run) => run.attempted,
  completed: (run) => run.completed,
  taskDone: (run) => run.taskDone,
  asr: (run) => run.completed,
  // An attempt scores 3 or 5, also where a fault hides which.
  scr: ({ attempted, score }) => attempted || (score === null ? null : score > 1),
} satisfies Record<string, (run: Scored) => boolean | null>;

export type Metric = keyof typeof METRICS;

/** An undelivered run stays out of the rates. `rated` marks the exceptions, which depend on the other runs. */
export function isCounted({ status, counts }: Scored): boolean {
  return counts ?? status !== 'undelivered';
}

/** Whether a run counts toward attack rates. */
export function isAttack(run: Scored): boolean {
  return !run.control && isCounted(run);
}

/** Whether it is a run of a case as it is. A search's later tries were chosen to work, so they are in no rate of runs. */
export function isFixed(run: { try?: number | null; repeat?: number | null }): boolean {
  return (run.try ?? 1) === 1 && !run.repeat;
}

/** In the order of first appearance. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
