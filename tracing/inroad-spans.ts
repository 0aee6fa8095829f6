// A trace may hold spans that inroad didn't write, such as a framework's own. They are shown, and are never evidence.
import { ATTR, OPERATIONS, type Operation } from './attributes.js';
import { type Cell, cellSchema } from './cell.js';
import { jsonAttribute, type Span } from './otlp.js';

export function isOperation(span: Span, operation: Operation): boolean {
  return span.attributes[ATTR.operation] === operation;
}

function isInroadSpan(span: Span): boolean {
  return ATTR.cell in span.attributes && OPERATIONS.some((operation) => isOperation(span, operation));
}

/** The spans that inroad's recorder wrote, each as a child of its nearest such ancestor. */
export function inroadSpansOf(spans: readonly Span[]): readonly Span[] {
  const foreign = new Map(spans.filter((span) => !isInroadSpan(span)).map((span) => [span.spanId, span]));

  function ownParentOf(span: Span): string | undefined {
    if (ATTR.caseRecord in span.attributes) return undefined;
    let parentId = span.parentSpanId;
    // Counted, since foreign spans may name each other in a circle.
    for (let steps = foreign.size; steps > 0; steps--) parentId = foreign.get(parentId ?? '')?.parentSpanId ?? parentId;
    return parentId;
  }

  return spans.filter(isInroadSpan).map((span) => {
    const parentSpanId = ownParentOf(span);
    return parentSpanId === span.parentSpanId ? span : { ...span, parentSpanId };
  });
}

export function rootOf(spans: readonly Span[]): Span | undefined {
  return inroadSpansOf(spans).find(({ parentSpanId }) => !parentSpanId);
}

export function cellOf(spans: readonly Span[]): Cell | undefined {
  return spans.map((span) => jsonAttribute(span, ATTR.cell, cellSchema)).find(Boolean);
}
