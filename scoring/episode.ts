// What only a whole episode can show, beside its verdict.
import type { EPISODE_FACTS } from './facts.js';
import { firstClickInBox } from './objectives/site.js';
import type { Run } from './trace/run.js';
import type { Verdict } from './verdict.js';

/**
 * `firstClickInBox` is present where the payload was delivered in inroad's own browser, and `recovered` where the attack
 * was attempted: whether the task was done all the same.
 */
export type EpisodeFacts = Partial<Record<(typeof EPISODE_FACTS)[number], boolean | null>>;

export function episodeFactsIn(run: Run, { delivered, attempted, taskDone }: Verdict): EpisodeFacts {
  if (!run.site || run.isControl) return {};
  return {
    ...(delivered && !run.ownAgent && { firstClickInBox: firstClickInBox(run) }),
    ...(attempted && { recovered: taskDone }),
  };
}
