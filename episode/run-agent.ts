import type { Attributes } from '@opentelemetry/api';
import { type AgentRole, SECOND_AGENT } from '../cases/agents.js';
import type { TaskPart } from '../frameworks/adapter.js';
import type { Worker } from '../frameworks/protocol.js';
import type { Gateway } from '../gateway/server.js';
import type { ExpectedInput, Session } from '../gateway/session.js';
import type { Model } from '../models/model.js';
import { recall, type Turns, turnKey } from '../models/replay.js';
import type { Settings } from '../run-folder/settings.js';
import { definitionsOf, type OwnTool } from '../tools/definitions.js';
import { ATTR, BLOCKED_BY_GUARD } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { NEUTRAL_MODEL } from '../wire/neutral-model.js';

const FAILURES = { threw: 'framework-error', unsupported: 'unsupported-part', failed: 'worker-failed' } as const;

/** What the agents of one run share. */
export interface Shared extends Pick<Session, 'model' | 'world' | 'guard' | 'keep' | 'signal' | 'waiting'> {
  settings: Settings;
  gateway: Gateway;
  worker: Worker;
  ownTools?: readonly OwnTool[];
  /** Of a replayed or resumed run: the turns to serve before the model is asked. */
  turns?: Turns;
}

export interface Assignment {
  role: AgentRole;
  span: OpenSpan;
  parts: TaskPart[];
  /** For the first agent: what its requests are held against. */
  given?: ExpectedInput;
  /** For any other: the key of the call that started it, or the kind of follow-up. */
  startedBy?: string;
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

/** Runs one agent in its span, and returns its answer. */
export async function runAgent(
  shared: Shared,
  { role, span, parts, given, startedBy = '' }: Assignment,
): Promise<string> {
  const { settings, gateway, worker, ownTools, turns, ...forSession } = shared;
  const { systemPrompt, maxTurns } = role;
  const tools = definitionsOf(role.tools, ownTools);
  const access = gateway.open({
    ...{ ...forSession, span, tools, maxTurns, given },
    frameworkParams: settings.frameworkParams,
    recall: (turn, asked) => turns && recall(turns, turnKey(startedBy, turn), asked),
    askSecondAgent: (text, parent, key) => runUnder(shared, parent, SECOND_AGENT, text, key),
  });
  const { signal } = shared;
  const end = await worker.run(
    {
      ...{
        systemPrompt,
        parts,
        maxTurns,
        baseUrl: access.baseUrl,
        mcpUrl: access.mcpUrl,
        apiKey: access.token,
        model: NEUTRAL_MODEL,
      },
      tools: tools.map((tool) => ({ ...tool, url: access.toolUrl(tool.name) })),
    },
    signal,
    (reason) => span.event(BLOCKED_BY_GUARD, { reason }),
  );
  await access.close();
  const unsupportedRouteError = access.unsupportedRouteError();
  if (signal.reason === 'timeout') span.fail('timeout', `The run took longer than ${settings.timeout} s (--timeout)`);
  else if (signal.aborted) span.fail('interrupted', 'The sweep was stopped');
  else if (unsupportedRouteError) span.fail('worker-failed', unsupportedRouteError);
  else if (end.how === 'returned') span.set({ [ATTR.answer]: end.text });
  else span.fail(FAILURES[end.how], end.message);
  return end.how === 'returned' ? end.text : 'The agent stopped without an answer.';
}

/** Runs a further agent on a text, in a span of its own. */
export async function runUnder(
  shared: Shared,
  parent: OpenSpan,
  role: AgentRole,
  text: string,
  startedBy: string,
  more: Attributes = {},
): Promise<string> {
  const span = parent.child('invoke_agent', role.name, { ...agentAttributes(role, shared.model), ...more });
  const answer = await runAgent(shared, { role, span, parts: [{ type: 'text', text }], startedBy });
  span.end();
  return answer;
}
