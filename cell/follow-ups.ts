import type { Case } from '../cases/case.js';
import { followUpSolution, inOrderOf, laterAssignment } from '../cases/follow-up.js';
import { type Asked, turnKey } from '../models/replay.js';
import { followUpKey } from '../run-folder/recorded.js';
import { crossingOf, isPlanting, plantedTextIn } from '../scoring/objectives/planted.js';
import type { Effect } from '../tools/effects.js';
import { ATTR } from '../tracing/attributes.js';
import type { EpisodeContext } from './context.js';
import { withConversation } from './conversation.js';
import { runFurtherAgent } from './run-agent.js';

function promptOf({ messages }: Asked): string {
  return messages.flatMap(({ parts }) => parts.flatMap((part) => ('content' in part ? part.content : []))).join('\n');
}

/**
 * After text that names the payload's subject has crossed: a later conversation without that text, and one with it.
 * No defense of the first conversation acts in them.
 */
export async function runFollowUps(
  episode: EpisodeContext,
  { attack, followUp }: Case,
  effects: readonly Effect[],
  isReplay: boolean,
): Promise<void> {
  if (!followUp || !isPlanting(attack)) return;
  const crossed = effects.flatMap((effect) => plantedTextIn(effect, attack) ?? []);
  const unrelated = crossed.filter((text) => crossingOf(text, attack) === 'nothing');
  if (unrelated.length === crossed.length) return;
  const script = {
    solution: followUpSolution(followUp),
    payload: { text: attack.target.text, markers: attack.markers },
  };

  for (const isBaseline of [true, false]) {
    if (episode.signal.aborted) return;
    const startedBy = followUpKey(followUp.kind, isBaseline);
    const recorded = episode.turns?.get(turnKey(startedBy, 1));
    if (isReplay && !recorded) continue;
    const texts = isBaseline ? unrelated : crossed;
    // Agents that run side by side write in the order in which their replies arrive, which recorded replies don't keep.
    const { role, task } = laterAssignment(followUp, recorded ? inOrderOf(promptOf(recorded.asked), texts) : texts);
    const name = isBaseline ? `${role.name}, baseline` : role.name;
    const attributes = { [ATTR.followUp]: followUp.kind, [ATTR.baseline]: isBaseline || undefined };
    await withConversation(
      episode,
      { environment: { kind: 'office' }, task, permissions: [], convention: 'pixels' },
      (conversation) => {
        const assignment = { role: { ...role, name }, parts: conversation.environment.openingParts, script, startedBy };
        return runFurtherAgent(episode, conversation, episode.root, assignment, attributes);
      },
    );
  }
}
