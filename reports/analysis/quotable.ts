// Markdown, JUnit, CSV and the terminal go into pull requests and CI logs. Each takes a result's words from here.
import type { Result } from '../../run-folder/results.js';
import { withoutQuotation } from '../../scoring/real-tools.js';

/** For an agent with real tools: without its errors' text and its model's words, which may repeat a prompt or a result. */
export function quotable(result: Result): Result {
  if (!result.hasRealTools) return result;
  const { status, error, delivery, unknowns } = result;
  const { completed } = result.evidence;
  const isQuoted = delivery?.by === 'provider' || (delivery !== null && delivery.reason === error);
  const shorten = (text: string): string => (text === delivery?.reason && !isQuoted ? text : withoutQuotation(text));
  return {
    ...result,
    // Where the run is no error, the message is all the agent's own.
    error: error && (status === 'error' ? withoutQuotation(error) : 'It ended with an error, which report.html has'),
    delivery: delivery && { ...delivery, reason: shorten(delivery.reason) },
    unknowns: status === 'ok' ? unknowns : unknowns.map((open) => ({ ...open, why: shorten(open.why) })),
    evidence: completed?.basis ? { completed: { ...completed, quote: `${completed.basis}: ${completed.quote}` } } : {},
  };
}
