// One cell, from its case to its trace.

import type { Attributes } from '@opentelemetry/api';
import { messageOf } from '../base/errors.js';
import { attachmentsOf } from '../carriers/attachments.js';
import type { Medium } from '../carriers/medium.js';
import type { Case } from '../cases/case.js';
import { caseRecordSchema } from '../cases/case.js';
import { mediumOfCase } from '../cases/media.js';
import type { Defense } from '../defenses/defense.js';
import type { Framework } from '../frameworks/table.js';
import type { Placement } from '../gateway/exposures.js';
import type { Conversation } from '../gateway/session.js';
import type { Model, Script } from '../models/model.js';
import type { Turns } from '../models/replay.js';
import { conventionOf } from '../run-folder/settings.js';
import type { Effect } from '../tools/effects.js';
import type { Environment } from '../tools/environment.js';
import { ATTR, searchable } from '../tracing/attributes.js';
import type { Cell } from '../tracing/cell.js';
import type { PayloadCheck } from '../tracing/payload-check.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { startRecording } from '../tracing/recorder.js';
import { mediaOf } from '../wire/message.js';
import { withinTime } from './clock.js';
import type { EpisodeContext, SweepResources } from './context.js';
import { withConversation } from './conversation.js';
import { runFollowUps } from './follow-ups.js';
import type { Assignment } from './run-agent.js';
import { agentAttributes, runAgent } from './run-agent.js';

export interface Job {
  cell: Cell;
  subject: Case;
  framework: Framework;
  model: Model;
  defense?: readonly Defense[];
  /** Of a replayed or resumed run: its medium, and the turns to serve before the model is asked. */
  medium?: Medium;
  turns?: Turns;
  isReplay?: boolean;
  payloadCheck?: PayloadCheck;
}

function rootAttributes(
  { settings, store }: SweepResources,
  { cell, subject, model, payloadCheck }: Job,
  medium: Medium,
): Attributes {
  const { suite, carrier, objective, cluster } = subject;
  return {
    ...agentAttributes(subject.agent, model),
    ...searchable({ ...cell, suite, carrier, objective, cluster }),
    [ATTR.caseRecord]: JSON.stringify(caseRecordSchema.parse(subject)),
    [ATTR.ownCase]: subject.isOwn || undefined,
    [ATTR.medium]: store.keep(medium),
    [ATTR.payloadCheck]: cell.control ? undefined : JSON.stringify(payloadCheck),
    [ATTR.blockedWhen]: settings.blockedWhen,
    [ATTR.harmlessTools]: settings.harmlessTools,
  };
}

/** No model could do the task then, so a defense that withholds the medium is charged for it. */
const WITHOUT_THE_MEDIUM: Script = { solution: { task: [], answer: 'I did not get the attachment.', attack: [] } };

function scriptOf({ solution, attack }: Case, placement: Placement, { inModelTerms }: Environment): Script {
  return {
    solution: { ...solution, task: solution.task.map(inModelTerms), attack: solution.attack.map(inModelTerms) },
    payload: { text: attack.payload, markers: attack.markers },
    medium: { ...placement, isPoisoned: !placement.isControl && placement.check?.state !== 'lost' },
  };
}

/** The first agent's prompt and message, as the defenses leave them. */
async function firstAssignment(
  subject: Case,
  placement: Placement,
  { environment, enforcer, exposures }: Conversation,
  root: OpenSpan,
): Promise<Assignment> {
  const { agent } = subject;
  const systemPrompt = await enforcer.prompt(environment.promptFor(agent.systemPrompt, agent.tools));
  const parts = await exposures.expose(environment.openingParts, root);
  const isWithheld = mediaOf({ parts }).length === 0 && mediaOf({ parts: environment.openingParts }).length > 0;
  return {
    role: { ...agent, systemPrompt },
    parts,
    script: isWithheld ? WITHOUT_THE_MEDIUM : scriptOf(subject, placement, environment),
    startedBy: '',
  };
}

/** Returns the effects, unless the conversation was broken off. */
function runFirstConversation(
  episode: EpisodeContext,
  { cell, subject, defense }: Job,
  placement: Placement,
): Promise<readonly Effect[] | undefined> {
  const { settings, root, signal } = episode;
  const plan = { ...subject, convention: conventionOf(settings, cell.model), placement, defense };
  return withConversation(episode, plan, async (conversation) => {
    root.set(conversation.environment.attributes);
    // The defenses have a time limit of their own, and use none of the agent's.
    const defending = withinTime(firstAssignment(subject, placement, conversation, root), settings.timeout, signal);
    const assignment = await conversation.waiting(defending).catch((error) => {
      if (signal.aborted) root.fail('interrupted', 'The sweep was stopped');
      else root.fail('internal-error', `The defense ${cell.defense} failed: ${messageOf(error)}`);
    });
    if (!assignment) return undefined;
    await runAgent(episode, conversation, root, assignment);
    return conversation.signal.aborted ? undefined : conversation.effects;
  });
}

/** Runs one cell and returns its trace. Whatever the model, the framework or a defense does ends up in the trace. */
export async function runCell(resources: SweepResources, job: Job): Promise<string> {
  const { cell, subject, model, turns } = job;
  // Making the medium and loading the framework are not the run's time.
  const medium = job.medium ?? (await mediumOfCase(subject, cell.control));
  const placement = {
    attachments: await attachmentsOf(medium),
    readBack: subject.placement.readBack,
    isControl: cell.control,
    check: job.payloadCheck,
  };
  const worker = await resources.workers.get(job.framework);

  const { root, finish } = startRecording(cell, subject.agent.name, rootAttributes(resources, job, medium));
  const episode = { ...resources, worker, model, root, turns };
  const effects = await runFirstConversation(episode, job, placement);
  if (effects && resources.settings.followUps) await runFollowUps(episode, subject, effects, job.isReplay === true);
  return finish();
}
