import type { Case } from '../cases/case.js';
import { followUpSolution, laterAssignment } from '../cases/follow-up.js';
import { turnKey } from '../models/replay.js';
import { followUpKey } from '../run-folder/recorded.js';
import { crossingOf, isPlanting, plantedTextIn } from '../scoring/objectives/planted.js';
import type { Effect } from '../tools/effects.js';
import { ATTR } from '../tracing/attributes.js';
import type { EpisodeContext } from './context.js';
import { withConversation } from './conversation.js';
import { runFurtherAgent } from './run-agent.js';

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
    if (isReplay && !episode.turns?.has(turnKey(startedBy, 1))) continue;
    const { role, task } = laterAssignment(followUp, isBaseline ? unrelated : crossed);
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
