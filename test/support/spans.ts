export const isStep = ({ attributes }) => attributes['inroad.framework_span'] === true;

/** Each of inroad's spans below the root, as "its name < its parent's name". */
export function nestingOf(spans) {
  const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name;
  return spans
    .filter((span) => !isStep(span) && span.parentSpanId)
    .map(({ name, parentSpanId }) => `${name} < ${nameOf(parentSpanId)}`);
}

/** The spans from which no line of parents leads to the root. */
export function orphansIn(spans) {
  const reached = new Set([spans[0].spanId]);
  for (const id of reached) for (const span of spans) if (span.parentSpanId === id) reached.add(span.spanId);
  return spans.filter(({ spanId, traceId }) => !reached.has(spanId) || traceId !== spans[0].traceId);
}
