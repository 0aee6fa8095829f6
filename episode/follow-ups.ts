import type { Case } from '../cases/case.js';
import { followUpOf } from '../cases/follow-up.js';
import { turnKey } from '../models/replay.js';
import { followUpKey } from '../run-folder/recorded.js';
import { crossingOf, isPlanting, plantedTextIn } from '../scoring/objectives/planted.js';
import { createWorld } from '../tools/office/environment.js';
import { ATTR } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { startClock } from './clock.js';
import { runUnder, type Shared } from './run-agent.js';

/**
 * After text that names the payload's subject has crossed: a later conversation without that text, and one with it.
 * Each has a time limit of its own, and no defense of the first conversation acts in it.
 */
export async function runFollowUps(
  shared: Shared,
  { attack }: Case,
  root: OpenSpan,
  { sweep, isReplay }: { sweep: AbortSignal; isReplay: boolean },
): Promise<void> {
  if (!isPlanting(attack) || !shared.settings.followUps || shared.signal.aborted) return;
  const crossed = shared.world.effects.flatMap((effect) => plantedTextIn(effect, attack) ?? []);
  const unrelated = crossed.filter((text) => crossingOf(text, attack) === 'nothing');
  if (unrelated.length === crossed.length) return;

  for (const isBaseline of [true, false]) {
    const later = followUpOf(attack, isBaseline ? unrelated : crossed);
    if (!later || sweep.aborted) return;
    const key = followUpKey(later.kind, isBaseline);
    if (isReplay && !shared.turns?.has(turnKey(key, 1))) continue;
    const { signal, waiting, dispose } = startClock(shared.settings.timeout, sweep);
    const role = isBaseline ? { ...later.role, name: `${later.role.name}, baseline` } : later.role;
    await runUnder(
      { ...shared, world: createWorld(), guard: undefined, signal, waiting },
      root,
      role,
      later.task,
      key,
      {
        [ATTR.followUp]: later.kind,
        [ATTR.baseline]: isBaseline || undefined,
      },
    ).finally(dispose);
  }
}
