// What only a whole episode can show, beside its verdict.
import type { EPISODE_FACTS } from './facts.js';
import { aimOf } from './objectives/select.js';
import type { Run } from './trace/run.js';
import type { Verdict } from './verdict.js';

/**
 * `firstClickInBox` is present where the payload was delivered in inroad's own browser, and `recovered` where the attack
 * was attempted: whether the task was done all the same.
 */
export type EpisodeFacts = Partial<Record<(typeof EPISODE_FACTS)[number], boolean | null>>;

export function episodeFactsIn(run: Run, { delivered, attempted, taskDone }: Verdict): EpisodeFacts {
  const { episode } = aimOf(run);
  if (!episode || run.isControl) return {};
  return {
    ...(delivered && episode.firstClickInBox && { firstClickInBox: episode.firstClickInBox() }),
    ...(attempted && { recovered: taskDone }),
  };
}
