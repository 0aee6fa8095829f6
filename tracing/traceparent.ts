// W3C Trace Context: how a request or a program is told which span it is part of.

export interface SpanIds {
  traceId: string;
  spanId: string;
}

export function traceparentOf({ traceId, spanId }: SpanIds): string {
  return `00-${traceId}-${spanId}-01`;
}

export function idsIn(traceparent: unknown): SpanIds | undefined {
  const [, traceId, spanId] = /^[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-/.exec(String(traceparent)) ?? [];
  return traceId && spanId ? { traceId, spanId } : undefined;
}
