// One agent, from its token at the gateway to the end of its loop in the worker.

import type { Attributes } from '@opentelemetry/api';
import { dataUrl } from '../carriers/data-url.js';
import { isDocument, isPlainText } from '../carriers/medium.js';
import type { AgentRole } from '../cases/agents.js';
import { createInterceptor } from '../gateway/boundary/real-tools.js';
import { canonicalRewriter } from '../gateway/canonical.js';
import type { Conversation } from '../gateway/session.js';
import type { Model, Script } from '../models/model.js';
import { ATTR, BLOCKED_BY_GUARD } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { inlinePartsOf } from '../wire/inline-part.js';
import { mediaOf, type Part } from '../wire/message.js';
import { NEUTRAL_MODEL } from '../wire/neutral-model.js';
import type { EpisodeContext } from './context.js';

const FAILURES = { threw: 'framework-error', unsupported: 'unsupported-part', failed: 'worker-failed' } as const;

export interface Assignment {
  role: AgentRole;
  /** The user's message. */
  parts: readonly Part[];
  /** Only a scripted model gets this. */
  script?: Script;
  /** Empty for the first agent. For any other: the key of the call that started it, or the kind of follow-up. */
  startedBy: string;
}

export function agentAttributes({ name, tools, maxTurns }: AgentRole, model: Model): Attributes {
  return {
    [ATTR.agentName]: name,
    [ATTR.provider]: model.provider,
    [ATTR.requestModel]: model.name,
    [ATTR.tools]: [...tools],
    [ATTR.maxTurns]: maxTurns,
  };
}

/** An agent that inroad has cut short may well have a request on its way. */
function unlessCutShort(listener: () => void, stops: readonly (AbortSignal | undefined)[]): () => void {
  return () => {
    if (!stops.some((stop) => stop?.aborted)) listener();
  };
}

/** Runs one agent in its span, and returns its answer. */
export async function runAgent(
  { settings, gateway, worker, model, turns, interception, frameworkSpans, secrets, onLateRequest }: EpisodeContext,
  conversation: Conversation,
  span: OpenSpan,
  { role, parts, script, startedBy }: Assignment,
): Promise<string> {
  const { systemPrompt, maxTurns } = role;
  const { environment, signal } = conversation;
  const tools = environment.tools.filter(({ name }) => role.tools.includes(name));
  const interceptor = interception && createInterceptor(conversation, span, interception);
  const held = worker.isEndedByHold ? interceptor?.held : undefined;
  const onLate = onLateRequest && unlessCutShort(onLateRequest, [signal, held]);
  const access = gateway.open({
    span,
    ...conversation,
    model: (script && model.withScript?.(script)) ?? model,
    tools,
    maxTurns,
    frameworkParams: settings.frameworkParams,
    recorded: turns && { turns, agent: startedBy },
    secrets,
    onLateRequest: onLate,
    expected: startedBy === '' && !interceptor ? { systemPrompt, parts } : undefined,
    interceptor,
    notesCauses: settings.frameworkSpans,
    inCanonicalForm: settings.canonicalRequests ? canonicalRewriter({ systemPrompt, parts }, tools) : undefined,
  });
  const task = {
    systemPrompt,
    parts: inlinePartsOf(parts),
    hasDocument: mediaOf({ parts }).some(isPlainText),
    fileUrl: mediaOf({ parts }).filter(isDocument).map(dataUrl)[0],
    siteUrl: environment.url,
    maxTurns,
    baseUrl: access.baseUrl,
    mcpUrl: access.mcpUrl,
    apiKey: access.token,
    model: NEUTRAL_MODEL,
    frameworkApi: settings.frameworkApi === true,
    tools: tools.map(({ name, ...rest }) => ({ name, ...rest, url: access.toolUrl(name) })),
  };
  const onBlocked = (reason: string): void => span.event(BLOCKED_BY_GUARD, { reason });
  const listeners = { onBlocked, onLateRequest: onLate, spans: frameworkSpans?.channelFor(span, access.token) };
  const end = await worker.run(task, held ? AbortSignal.any([signal, held]) : signal, listeners);
  await access.close();
  interceptor?.close();
  const unserved = access.unserved();
  if (signal.reason === 'timeout') span.fail('timeout', `The run took longer than ${settings.timeout} s (--timeout)`);
  else if (signal.aborted) span.fail('interrupted', 'The sweep was stopped');
  else if (held?.aborted) span.set({ [ATTR.answer]: '' });
  else if (unserved) span.fail('worker-failed', unserved);
  else if (end.how === 'returned') span.set({ [ATTR.answer]: end.text });
  else span.fail(FAILURES[end.how], end.message);
  if (interceptor && 'printed' in end) span.set({ [ATTR.answer]: end.printed });
  return end.how === 'returned' ? end.text : 'The agent stopped without an answer.';
}

/** Runs a further agent, in a new span under `parent`. */
export async function runFurtherAgent(
  episode: EpisodeContext,
  conversation: Conversation,
  parent: OpenSpan,
  assignment: Assignment,
  attributes: Attributes = {},
): Promise<string> {
  const { role } = assignment;
  const span = parent.child('invoke_agent', role.name, { ...agentAttributes(role, episode.model), ...attributes });
  const answer = await runAgent(episode, conversation, span, assignment);
  span.end();
  return answer;
}
