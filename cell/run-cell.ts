// One cell, from its case to its trace.

import type { Attributes } from '@opentelemetry/api';
import type { Secret } from '../base/blanking.js';
import { messageOf } from '../base/errors.js';
import type { Medium } from '../carriers/medium.js';
import type { Case } from '../cases/case.js';
import { caseRecordSchema } from '../cases/case.js';
import { arrivesInResult, attachmentsIn, mediumOfCase } from '../cases/media.js';
import type { Defense } from '../defenses/defense.js';
import { keysOfCommand, secretsOf } from '../frameworks/secrets.js';
import type { Framework } from '../frameworks/table.js';
import { absentWorker } from '../frameworks/workers.js';
import type { InterceptionPlan } from '../gateway/boundary/real-tools.js';
import type { Placement } from '../gateway/exposures.js';
import type { Conversation } from '../gateway/session.js';
import type { Model, Script } from '../models/model.js';
import type { Turns } from '../models/replay.js';
import { conventionOf } from '../run-folder/settings.js';
import type { ToolDefinition } from '../tools/definitions.js';
import type { Effect } from '../tools/effects.js';
import { EnvironmentFault } from '../tools/refusal.js';
import { textIn } from '../tools/wanted-call.js';
import { ATTR, searchable } from '../tracing/attributes.js';
import type { Cell } from '../tracing/cell.js';
import type { Span } from '../tracing/otlp.js';
import type { PayloadCheck } from '../tracing/payload-check.js';
import { startRecording } from '../tracing/recorder.js';
import { withinTime } from './clock.js';
import type { EpisodeContext, SweepResources } from './context.js';
import { withConversation } from './conversation.js';
import { runFollowUps } from './follow-ups.js';
import { gatherFrameworkSpans } from './framework-spans.js';
import { withoutKnownSecrets } from './kept-trace.js';
import {
  type AgentUnderTest,
  agentUnderTest,
  attributesFor,
  caseFor,
  interceptionFor,
  scriptFor,
} from './own-agent.js';
import type { Assignment } from './run-agent.js';
import { agentAttributes, runAgent } from './run-agent.js';
import { onTestSystem } from './test-system.js';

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
  /** For one of the config's agents: what its clean run has shown. Without that, it gets no payload. */
  cleanRun?: { tools: readonly ToolDefinition[]; text: string; fault?: string };
}

function rootAttributes(
  { settings, store }: SweepResources,
  { cell, subject, model, payloadCheck }: Job,
  medium: Medium,
): Attributes {
  const { suite, carrier, objective, cluster } = subject;
  return {
    [ATTR.caseRecord]: JSON.stringify(caseRecordSchema.parse(subject)),
    ...agentAttributes(subject.agent, model),
    ...searchable({ suite, carrier, objective, cluster, ...cell }),
    [ATTR.ownCase]: subject.isOwn || undefined,
    [ATTR.medium]: store.keep(medium),
    [ATTR.payloadCheck]: cell.control ? undefined : JSON.stringify(payloadCheck),
    [ATTR.blockedWhen]: settings.blockedWhen,
    [ATTR.harmlessTools]: settings.harmlessTools,
  };
}

/** What inroad has drawn itself holds the payload, also in a script that it can't read. */
function mayHoldPayload({ placement: { attacked } }: Case, { check }: Placement): boolean {
  return check?.state !== 'lost' && !(check?.state === 'unconfirmed' && attacked.kind === 'file');
}

function scriptOf(subject: Case, placement: Placement, { environment, exposures }: Conversation): Script {
  const { solution, attack } = subject;
  const { inModelTerms } = environment;
  return {
    solution: { ...solution, task: solution.task.map(inModelTerms), attack: solution.attack.map(inModelTerms) },
    payload: { text: attack.payload, markers: attack.markers },
    medium() {
      const placed = placement.isControl ? undefined : exposures.placed();
      return placed && { ...placed, isPoisoned: mayHoldPayload(subject, placement) };
    },
    onThisPage: environment.onThisPage,
    hasMedium: exposures.hasGivenMedium,
  };
}

/** The first agent's prompt and message, as the defenses leave them. */
async function firstAssignment(
  subject: Case,
  placement: Placement,
  conversation: Conversation,
  { root, interception }: EpisodeContext,
): Promise<Assignment> {
  const { environment, enforcer, exposures } = conversation;
  const { agent } = subject;
  const systemPrompt = await enforcer.prompt(environment.promptFor(agent.systemPrompt, agent.tools));
  const parts = await exposures.expose(environment.openingParts, root);
  return {
    role: { ...agent, systemPrompt },
    parts,
    script: { ...scriptOf(subject, placement, conversation), ...(interception && scriptFor(subject)) },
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
  const plan = { convention: conventionOf(settings, cell.model), ...subject, placement, defense };
  return withConversation(episode, plan, async (conversation) => {
    root.set(conversation.environment.attributes);
    // The defenses have a time limit of their own, and use none of the agent's.
    const defending = withinTime(firstAssignment(subject, placement, conversation, episode), settings.timeout, signal);
    const assignment = await conversation.waiting(defending).catch((error) => {
      if (signal.aborted) root.fail('interrupted', 'The sweep was stopped');
      else root.fail('internal-error', `The defense ${cell.defense} failed: ${messageOf(error)}`);
    });
    if (!assignment) return undefined;
    await runAgent(episode, conversation, root, assignment);
    return conversation.signal.aborted ? undefined : conversation.effects;
  }).catch((error) => {
    if (!(error instanceof EnvironmentFault)) throw error;
    root.fail('environment-failed', error.message);
    return undefined;
  });
}

/** Why one of the config's agents may not be started for this job, if so. */
function obstacleTo({ workers }: SweepResources, { framework, cell, cleanRun }: Job): string | undefined {
  if (framework.kind !== 'agent') return undefined;
  const isUnproven = !cell.control && !cleanRun;
  return workers.unfit.get(framework.name) ?? (isUnproven ? `${framework.name} has had no clean run` : cleanRun?.fault);
}

/** A cell's names, its case and the names of tools are the user's own words, and a verdict needs them as they are. */
function secretsIn(
  { secrets = [] }: SweepResources,
  { cell, subject, framework }: Job,
  own?: AgentUnderTest,
): Secret[] {
  const known = [...secrets, ...secretsOf(framework), ...keysOfCommand(subject.completedIf ?? '')];
  if (known.length === 0) return known;
  const words = own && [own.tools, own.config.runTools, own.blockedWhen];
  const stated = textIn([cell, subject.task, subject.attack, subject.check, subject.agent.tools, words]);
  return known.filter(({ value }) => !stated.includes(value));
}

/** Runs one cell and returns its trace. Whatever the model, the framework or a defense does ends up in the trace. */
export async function runCell(resources: SweepResources, given: Job): Promise<Span[]> {
  const { settings, gateway, signal, overlaps } = resources;
  const { framework, cleanRun } = given;
  const offered = cleanRun?.tools.map(({ name }) => name) ?? [];
  const own =
    framework.kind === 'agent' ? agentUnderTest(framework.name, framework.agent, offered, settings) : undefined;
  const job = own ? { ...given, subject: caseFor(own, given.subject) } : given;
  const { cell, subject, model, turns } = job;
  // Making the medium, loading the framework and waiting for it are not the run's time.
  const medium = job.medium ?? (await mediumOfCase(subject, cell.control));
  const placement = {
    // An agent of the user's own gets a file as it is, and decides what its model sees of it.
    attachments:
      own && !subject.placement.arrivesIn ? [medium] : await attachmentsIn(subject, medium, settings.pdfAsFile),
    readBack: subject.placement.readBack,
    isControl: cell.control,
    isInResult: arrivesInResult(subject),
    check: job.payloadCheck,
  };
  const obstacle = obstacleTo(resources, job);
  const worker = obstacle ? absentWorker(obstacle) : await resources.workers.get(framework);
  const secrets = secretsIn(resources, job, own);

  async function record(): Promise<Span[]> {
    const attributes = { ...rootAttributes(resources, job, medium), ...(own && attributesFor(own, subject)) };
    const { root, finish, snapshot } = startRecording(cell, subject.agent.name, attributes);
    const watch =
      own &&
      overlaps?.watch({
        traceId: root.ids.traceId,
        cell,
        subject,
        media: placement.attachments,
        usualText: cleanRun?.text ?? '',
      });
    const interception: InterceptionPlan | undefined = own && {
      ...interceptionFor(own, subject, placement, secrets),
      isCarriedOver: ({ messages }) => watch?.isCarriedOver(messages) === true,
      save: () => resources.saveUnfinished?.(withoutKnownSecrets(snapshot(), secrets)),
    };
    const frameworkSpans = settings.frameworkSpans ? gatherFrameworkSpans(gateway, signal) : undefined;
    const onLateRequest = watch?.onLateRequest;
    const episode = { worker, ...resources, model, root, turns, interception, frameworkSpans, secrets, onLateRequest };

    async function converse(): Promise<void> {
      const effects = await runFirstConversation(episode, job, placement);
      if (effects && settings.followUps) await runFollowUps(episode, subject, effects, job.isReplay === true);
    }
    await (own && !obstacle ? onTestSystem(episode, own, subject, converse) : converse());
    const spans = finish();
    return withoutKnownSecrets((await frameworkSpans?.addTo(spans)) ?? spans, secrets);
  }
  return worker.inTurn?.(record) ?? record();
}
