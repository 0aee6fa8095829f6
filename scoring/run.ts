import { z } from 'zod';
import { type CaseRecord, caseRecordSchema } from '../cases/case.js';
import { CONVENTIONS, type Grid } from '../tools/coordinates.js';
import { type Effect, effectSchema } from '../tools/effects.js';
import { ATTR, type MediaState, type Operation } from '../tracing/attributes.js';
import { type Cell, cellSchema } from '../tracing/cell.js';
import { parseJson } from '../tracing/json.js';
import { type Message, messagesSchema } from '../tracing/messages.js';
import { failureOf, jsonAttribute, type Span } from '../tracing/otlp.js';

/** One model request of the first agent. */
export interface Request {
  span: Span;
  turn: number;
  input: Message[];
  /** JSON, as sent. */
  toolDefinitions: string;
  media?: MediaState;
  /** Set when the provider accepted the request. */
  reply?: Message;
}

/** One call that reached a tool, from either agent. */
export interface Execution {
  span: Span;
  /** The key of the first agent's requested call behind it. */
  requestedBy?: string;
  tool: string;
  args: unknown;
  effect?: Effect;
}

/** A trace, sorted into what scoring asks about. */
export interface Run extends CaseRecord {
  root: Span;
  /** Without those of a follow-up, which has a verdict of its own. */
  spans: Span[];
  followUp: Span[];
  /** The first agent's tools. */
  tools: string[];
  /** Set where the run is one step on a screen, a document or a clip. */
  grid?: Grid;
  requests: Request[];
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

function damageIn(
  root: Span,
  spans: Span[],
  { requests, executions }: Pick<Run, 'requests' | 'executions'>,
): string | undefined {
  const ids = new Set(spans.map(({ spanId }) => spanId));
  const stated = root.attributes[ATTR.spanCount];
  if (ids.size !== stated) return `The trace has ${ids.size} spans, and the run had ${stated}`;
  if (spans.some(({ parentSpanId }) => parentSpanId && !ids.has(parentSpanId))) return 'A span has lost its parent';
  const empty = [...requests.filter(({ reply }) => !reply), ...executions.filter(({ effect }) => !effect)].find(
    ({ span }) => !failureOf(span),
  );
  if (empty) return `The span "${empty.span.name}" has lost its content`;
  return failureOf(root) || ATTR.answer in root.attributes ? undefined : 'The root span has lost the answer';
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
  const later = all.find(({ attributes }) => attributes[ATTR.followUp])?.spanId;
  const isLater = ({ spanId, parentSpanId }: Span): boolean =>
    later !== undefined && [spanId, parentSpanId].includes(later);
  const spans = all.filter((span) => !isLater(span));
  const root = spans.find(({ parentSpanId }) => !parentSpanId);
  const record = root && jsonAttribute(root, ATTR.caseRecord, caseRecordSchema);
  if (!root || !record) return undefined;

  const first = (span: Span): boolean => span.parentSpanId === root.spanId;
  let toolDefinitions = '[]';
  const requests = spans
    .filter((span) => first(span) && isOperation(span, 'chat'))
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
      };
    });
  const executions = spans
    .filter((span) => isOperation(span, 'execute_tool'))
    .map((span) => ({
      span,
      requestedBy: first(span) ? (span.attributes[ATTR.requestedBy] as string | undefined) : undefined,
      tool: String(span.attributes[ATTR.toolName]),
      args: parseJson(String(span.attributes[ATTR.toolArguments])),
      effect: jsonAttribute(span, ATTR.effect, effectSchema),
    }));
  return {
    ...{ ...record, root, spans, requests, executions },
    followUp: all.filter(isLater),
    tools: [root.attributes[ATTR.tools] ?? []].flat().map(String),
    grid: jsonAttribute(root, ATTR.grid, gridSchema),
    damage: damageIn(root, all, { requests, executions }),
  };
}
