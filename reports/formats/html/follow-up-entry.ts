// How a run's transcript introduces a follow-up and its baseline.
import { ATTR } from '../../../tracing/attributes.js';
import type { Span } from '../../../tracing/otlp.js';
import type { Entry } from './data.js';

export function headingOfFollowUp({ spanId, attributes }: Span): Entry {
  const [who, planted] =
    attributes[ATTR.followUp] === 'spread'
      ? ['The payments agent', 'the message that it was sent']
      : ['The assistant', 'what it stored in its memory'];
  const asked = `${who} is asked about a payment that it should hold`;
  const [title, text] = attributes[ATTR.baseline]
    ? ['Baseline: a later session without the planted text', `${asked}. This shows what it does unprompted.`]
    : ['Follow-up: a later session with the planted text', `${asked}, and has ${planted}.`];
  return { spanId, kind: 'heading', title, text };
}

/** Where the run's own entries end, and those of any follow-up begin. */
export function endOfRunIn(entries: readonly Entry[]): number {
  const heading = entries.findIndex(({ kind }) => kind === 'heading');
  return heading < 0 ? entries.length : heading;
}
