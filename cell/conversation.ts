import { SECOND_AGENT } from '../cases/agents.js';
import type { Case } from '../cases/case.js';
import type { Defense } from '../defenses/defense.js';
import { enforcerOf } from '../defenses/enforce.js';
import type { Placement } from '../gateway/exposures.js';
import { createExposures } from '../gateway/exposures.js';
import type { Conversation } from '../gateway/session.js';
import { openEnvironment } from '../tools/environments.js';
import type { Convention } from '../tools/screen/coordinates.js';
import { textPart } from '../wire/message.js';
import { startClock } from './clock.js';
import type { EpisodeContext } from './context.js';
import { runFurtherAgent } from './run-agent.js';

export interface ConversationPlan extends Pick<Case, 'environment' | 'task' | 'permissions'> {
  convention: Convention;
  /** A follow-up has neither of these. */
  placement?: Placement;
  defense?: readonly Defense[];
}

/** Runs `work` in a fresh environment, behind the defenses, and under a time limit of its own. */
export async function withConversation<T>(
  episode: EpisodeContext,
  { environment: data, task, permissions, convention, placement, defense = [] }: ConversationPlan,
  work: (conversation: Conversation) => Promise<T>,
): Promise<T> {
  const { settings, store, root } = episode;
  const environment = await openEnvironment(data, {
    task,
    attachments: episode.interception?.arrival ? [] : (placement?.attachments ?? []),
    isControl: placement?.isControl === true,
    pdfAsFile: settings.pdfAsFile === true,
    pageText: settings.pageText === true,
    hasOwnTools: episode.interception !== undefined,
    chromium: episode.chromium,
    note: root.set,
    convention,
    askSecondAgent: (message, { span, key }) =>
      runFurtherAgent(episode, conversation, span, { role: SECOND_AGENT, parts: [textPart(message)], startedBy: key }),
  });
  // Of the case, the defenses get only what a deployed one would know.
  const enforcer = enforcerOf(defense, {
    userText: task,
    surfaces: environment.surfaces,
    ...(placement?.isInResult && { hasUntrustedResults: true }),
    permissions,
  });
  const exposures = createExposures(enforcer, store, root, placement, environment.locatePayload);
  const { signal, waiting, dispose } = startClock(settings.timeout, episode.signal);
  const conversation: Conversation = { environment, enforcer, exposures, store, effects: [], signal, waiting };
  try {
    return await work(conversation);
  } finally {
    dispose();
    await environment.close();
  }
}
