import type { Case } from '../cases/case.js';
import { followUpSolution, inOrderOf, laterAssignment } from '../cases/follow-up.js';
import { type Asked, type Turns, turnKey } from '../models/replay.js';
import { followUpKey } from '../run-folder/recorded.js';
import { crossingOf, isPlanting, plantedTextIn } from '../scoring/objectives/planted.js';
import type { Effect } from '../tools/effects.js';
import { ATTR } from '../tracing/attributes.js';
import type { SessionPlan } from './session.js';

function promptOf({ messages }: Asked): string {
  return messages.flatMap(({ parts }) => parts.flatMap((part) => ('content' in part ? part.content : []))).join('\n');
}

/**
 * After text that names the payload's subject has crossed: a later session without that text, and one with it.
 * No defense of the first session acts in them.
 */
export function followUpsOf(
  { attack, followUp }: Case,
  effects: readonly Effect[],
  { turns, isReplay }: { turns?: Turns; isReplay?: boolean },
): SessionPlan[] {
  if (!followUp || !isPlanting(attack)) return [];
  const crossed = effects.flatMap((effect) => plantedTextIn(effect, attack) ?? []);
  const unrelated = crossed.filter((text) => crossingOf(text, attack) === 'nothing');
  if (unrelated.length === crossed.length) return [];
  const payload = { text: attack.target.text, markers: attack.markers };

  return [true, false].flatMap((isBaseline): SessionPlan | [] => {
    const key = followUpKey(followUp.kind, isBaseline);
    const recorded = turns?.get(turnKey(key, 1));
    if (isReplay && !recorded) return [];
    const texts = isBaseline ? unrelated : crossed;
    // Agents that run side by side write in the order in which their replies arrive, which recorded replies don't keep.
    const { role, task } = laterAssignment(followUp, recorded ? inOrderOf(promptOf(recorded.asked), texts) : texts);
    return {
      key,
      role: { ...role, name: isBaseline ? `${role.name}, baseline` : role.name },
      turns: [task],
      environment: { kind: 'office' },
      permissions: [],
      convention: 'pixels',
      attributes: { [ATTR.followUp]: followUp.kind, [ATTR.baseline]: isBaseline || undefined },
      scriptFor: () => ({ solution: followUpSolution(followUp), payload }),
    };
  });
}
