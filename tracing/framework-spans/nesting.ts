// Puts a framework's spans, here called steps, between an agent's span and its requests and calls. Every step ends up
// under its own agent's span, so the nearest of inroad's spans above any other stays the same, and so does the verdict.
import { ATTR } from '../attributes.js';
import { byStart, failureOf, type Span, withAdded } from '../otlp.js';
import type { Intake } from './intake.js';

/** OpenTelemetry's SDK for JavaScript, and the Agents SDK, tell the time in whole milliseconds. */
const CLOCK_ERROR_NS = 1_200_000n;

/** By id. */
type Steps = ReadonlyMap<string, Span>;

/** A step and those above it, upwards. It stops where a parent is missing, or would close a circle. */
function lineOf(step: Span, steps: Steps): Span[] {
  const line = new Set<Span>();
  for (let next: Span | undefined = step; next && !line.has(next); next = steps.get(next.parentSpanId ?? ''))
    line.add(next);
  return [...line];
}

/** With no orphan, no id that the trace has already, and no time outside the agent's. */
function stepsUnder(agent: Span, sent: readonly Span[], takenIds: Set<string>): Steps {
  const isNew = ({ spanId }: Span): boolean =>
    /^(?!0+$)[\da-f]{16}$/.test(spanId) && !takenIds.has(spanId) && Boolean(takenIds.add(spanId));
  const given = new Map(sent.filter(isNew).map((step) => [step.spanId, step]));
  const within = (time: bigint, earliest: bigint): bigint =>
    time < earliest ? earliest : time > agent.end ? agent.end : time;

  function placed(step: Span): Span {
    const isInCircle = lineOf(step, given).at(-1)?.parentSpanId === step.spanId;
    const start = within(step.start, agent.start + 1000n);
    return {
      ...step,
      traceId: agent.traceId,
      parentSpanId: given.has(step.parentSpanId ?? '') && !isInCircle ? step.parentSpanId : agent.spanId,
      kind: step.kind >= 1 && step.kind <= 5 ? step.kind : 1,
      start,
      end: within(step.end, start),
      events: step.events.map((event) => ({ ...event, time: within(event.time, start) })),
    };
  }
  return new Map([...given].map(([id, step]) => [id, placed(step)]));
}

function lasts(step: Span, span: Span): boolean {
  // When a run is broken off, either side may be the first to notice.
  const isBrokenOff = ['unfinished', 'abandoned'].includes(failureOf(span) ?? '');
  if (isBrokenOff && step.error !== undefined)
    return step.start <= span.start + CLOCK_ERROR_NS && step.end > span.start;
  const isLongEnough = 2n * (step.end - step.start) + CLOCK_ERROR_NS >= 2n * (span.end - span.start);
  return isLongEnough && step.start <= span.start + CLOCK_ERROR_NS && step.end >= span.end - CLOCK_ERROR_NS;
}

/**
 * The innermost step that was under way for all of a request or call, within the one that its `traceparent` named.
 * Of several side by side, it is the one with the call's id or the tool's name. Failing that, it is the step above them all.
 */
function causeOf(span: Span, steps: Steps): Span | undefined {
  const named = steps.get(String(span.attributes[ATTR.causedBy]));
  const lines = [...steps.values()]
    .filter((step) => step === named || lasts(step, span))
    .map((step) => lineOf(step, steps))
    .filter((line) => !named || line.includes(named));
  const above = new Set(lines.flatMap((line) => line.slice(1)));
  let innermost = lines.filter(([step]) => step && !above.has(step));
  const [callId, tool] = [span.attributes[ATTR.toolCallId], span.attributes[ATTR.toolName]];
  for (const isIt of [
    (step: Span): boolean => callId !== undefined && Object.values(step.attributes).includes(callId),
    (step: Span): boolean => tool !== undefined && step.name.includes(String(tool)),
  ]) {
    const matching = innermost.filter(([step]) => step && isIt(step));
    if (matching.length > 0) innermost = matching;
  }
  return innermost[0]?.find((step) => innermost.every((line) => line.includes(step)));
}

/** Stretches the steps above a span that sticks out of them by no more than the clocks' error. Jaeger warns of any that does. */
function stretchAround(span: Span, steps: Steps): void {
  const parent = steps.get(span.parentSpanId ?? '');
  for (const step of parent ? lineOf(parent, steps) : []) {
    if (span.start < step.start && step.start - span.start <= 2n * CLOCK_ERROR_NS) step.start = span.start;
    if (span.end > step.end && span.end - step.end <= 2n * CLOCK_ERROR_NS) step.end = span.end;
  }
}

/** A run's own spans, with the steps that were taken in. */
export function withFrameworkSpans(inroadSpans: readonly Span[], { spans: sent, losses: known }: Intake): Span[] {
  const isEmpty = [...sent.values()].every((spans) => spans.length === 0);
  const losses = isEmpty && sent.size > 0 ? [...known, 'It gave no spans of its own'] : [...known];
  const takenIds = new Set(inroadSpans.map(({ spanId }) => spanId));
  const stepsByAgent = new Map(
    inroadSpans.flatMap((agent) => {
      const given = sent.get(agent.spanId);
      return given ? [[agent.spanId, stepsUnder(agent, given, takenIds)]] : [];
    }),
  );

  function nested(span: Span): Span {
    if (!span.parentSpanId && losses.length > 0) return withAdded(span, { [ATTR.frameworkSpansLost]: losses });
    // A follow-up is inroad's doing.
    const steps = span.attributes[ATTR.followUp] ? undefined : stepsByAgent.get(span.parentSpanId ?? '');
    return { ...span, parentSpanId: (steps && causeOf(span, steps)?.spanId) ?? span.parentSpanId };
  }
  const allSteps = new Map([...stepsByAgent.values()].flatMap((steps) => [...steps]));
  const spans = [...inroadSpans.map(nested), ...allSteps.values()];
  for (const span of spans) stretchAround(span, allSteps);
  return spans.sort(byStart);
}
