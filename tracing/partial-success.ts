import { fieldsOf } from '../base/fields.js';

/** A collector may answer with success and still reject spans. Returns what it said then. */
export function rejectionIn(partialSuccess: unknown): string | undefined {
  const { rejectedSpans, errorMessage } = fieldsOf(partialSuccess);
  const count = Number(rejectedSpans);
  return count > 0
    ? `it rejected ${count} spans (${String(errorMessage || 'no reason given').slice(0, 300)})`
    : undefined;
}
