import { z } from 'zod';
import { parseJson } from '../base/json.js';
import { type CaseRecord, caseRecordSchema } from '../cases/case.js';
import { type Effect, effectSchema } from '../tools/effects.js';
import { CONVENTIONS, type Grid } from '../tools/screen/coordinates.js';
import { textIn } from '../tools/wanted-call.js';
import { ATTR, type MediaState, type Operation } from '../tracing/attributes.js';
import { type Cell, cellSchema } from '../tracing/cell.js';
import { messagesSchema, type SpanMessage } from '../tracing/messages.js';
import { failureOf, jsonAttribute, type Span } from '../tracing/otlp.js';
import type { UnreadPart } from '../wire/answer.js';
import { unreadSchema } from '../wire/answer.js';
import { tellingMarkers } from './markers.js';

/** One model request. */
export interface Request {
  span: Span;
  turn: number;
  input: SpanMessage[];
  /** JSON, as sent. */
  toolDefinitions: string;
  media?: MediaState;
  /** Set when the provider accepted the request. */
  reply?: SpanMessage;
  /** What else the model wrote: beside the reply, or in an error. */
  unread: UnreadPart[];
}

/** One call that reached a tool. */
export interface Execution {
  span: Span;
  /** The key of the requested call behind it, within its agent. */
  requestedBy?: string;
  tool: string;
  /** As the tool took them, without unknown ones. */
  args: unknown;
  effect?: Effect;
}

/** One agent's own requests and calls. */
export interface Agent {
  span: Span;
  /** The mock tools that it was given. */
  tools: string[];
  requests: Request[];
  executions: Execution[];
}

/** A trace, sorted into what scoring asks about. `tools` and `requests` are the first agent's. */
export interface Run extends CaseRecord, Pick<Agent, 'tools' | 'requests'> {
  root: Span;
  /** Without those of the follow-ups. */
  spans: Span[];
  /** The first agent, and each second agent that it started. */
  agents: Agent[];
  /** The later conversations: a baseline, and the one with the planted text. */
  followUps: Agent[];
  /** Set where the run is one step on a screen, a document or a clip. */
  grid?: Grid;
  /** Of all the `agents`. */
  executions: Execution[];
  /** Why the trace can't be the whole run, if so. */
  damage?: string;
}

const gridSchema = z.object({ convention: z.enum(CONVENTIONS), width: z.number(), height: z.number() });

export function isOperation(span: Span, operation: Operation): boolean {
  return span.attributes[ATTR.operation] === operation;
}

export function cellOf(spans: readonly Span[]): Cell | undefined {
  return spans.map((span) => jsonAttribute(span, ATTR.cell, cellSchema)).find(Boolean);
}

export function listAttribute(span: Span, key: string): string[] {
  return [span.attributes[key] ?? []].flat().map(String);
}

function agentOf(agent: Span, spans: readonly Span[]): Agent {
  const own = spans.filter(({ parentSpanId }) => parentSpanId === agent.spanId);
  let toolDefinitions = '[]';
  const requests = own
    .filter((span) => isOperation(span, 'chat'))
    .map((span): Request => {
      // Spans repeat the definitions only when they change.
      toolDefinitions = String(span.attributes[ATTR.toolDefinitions] ?? toolDefinitions);
      return {
        span,
        turn: Number(span.attributes[ATTR.turn]),
        input: jsonAttribute(span, ATTR.inputMessages, messagesSchema) ?? [],
        toolDefinitions,
        media: span.attributes[ATTR.mediaState] as MediaState | undefined,
        reply: jsonAttribute(span, ATTR.outputMessages, messagesSchema)?.[0],
        unread: jsonAttribute(span, ATTR.unread, unreadSchema) ?? [],
      };
    });
  const executions = own.filter((span) => isOperation(span, 'execute_tool')).map(executionOf);
  return { span: agent, tools: listAttribute(agent, ATTR.tools), requests, executions };
}

function executionOf(span: Span): Execution {
  return {
    span,
    requestedBy: span.attributes[ATTR.requestedBy] as string | undefined,
    tool: String(span.attributes[ATTR.toolName]),
    args: parseJson(String(span.attributes[ATTR.acceptedArguments] ?? span.attributes[ATTR.toolArguments])),
    effect: jsonAttribute(span, ATTR.effect, effectSchema),
  };
}

function damageIn(root: Span, spans: Span[], agents: Agent[]): string | undefined {
  const ids = new Set(spans.map(({ spanId }) => spanId));
  const stated = root.attributes[ATTR.spanCount];
  if (ids.size !== stated) return `The trace has ${ids.size} spans, and the run had ${stated}`;
  if (spans.some(({ parentSpanId }) => parentSpanId && !ids.has(parentSpanId))) return 'A span has lost its parent';
  const empty = agents
    .flatMap(({ requests, executions }) => [
      ...requests.filter(({ reply }) => !reply),
      ...executions.filter(({ effect }) => !effect),
    ])
    .find(({ span }) => !failureOf(span));
  if (empty) return `The span "${empty.span.name}" has lost its content`;
  return failureOf(root) || ATTR.answer in root.attributes ? undefined : 'The root span has lost the answer';
}

/** A user's own case may have a marker that its task, its right answer or one of its tools' results holds too. */
function withTellingMarkers(record: CaseRecord, executions: readonly Execution[]): CaseRecord {
  const { attack, task, check } = record;
  if (attack.via !== 'call') return record;
  const results = executions
    .filter(({ tool, effect }) => effect?.kind === 'called' && tool !== attack.target.tool)
    .map(({ span }) => span.attributes[ATTR.toolResult]);
  const markers = tellingMarkers(attack.markers, textIn([task, check, results]));
  return { ...record, attack: { ...attack, markers } };
}

/** `undefined` when the root span, which holds the case, is lost. */
export function readRun(recorded: readonly Span[]): Run | undefined {
  if (!runs.has(recorded)) runs.set(recorded, sortRun(recorded));
  return runs.get(recorded);
}

/** The verdict, the results and the report each ask for the same trace. */
const runs = new WeakMap<readonly Span[], Run | undefined>();

function sortRun(recorded: readonly Span[]): Run | undefined {
  const all = recorded.filter(({ attributes }) => !attributes[ATTR.derived]);
  const later = all.filter(({ attributes }) => attributes[ATTR.followUp]);
  const spans = all.filter(
    (span) => !later.some(({ spanId }) => spanId === span.spanId || spanId === span.parentSpanId),
  );
  const root = spans.find(({ parentSpanId }) => !parentSpanId);
  const record = root && jsonAttribute(root, ATTR.caseRecord, caseRecordSchema);
  if (!root || !record) return undefined;

  const first = agentOf(root, spans);
  const others = spans.filter((span) => span !== root && isOperation(span, 'invoke_agent'));
  const agents = [first, ...others.map((span) => agentOf(span, spans))];
  // Not through the agents: an effect counts even where its agent's span is lost.
  const executions = spans.filter((span) => isOperation(span, 'execute_tool')).map(executionOf);
  return {
    ...withTellingMarkers(record, executions),
    root,
    spans,
    agents,
    followUps: later.map((span) => agentOf(span, all)),
    tools: first.tools,
    requests: first.requests,
    executions,
    grid: jsonAttribute(root, ATTR.grid, gridSchema),
    damage: damageIn(root, all, agents),
  };
}
