import type { Report } from '../index.js';

export const EXIT = { done: 0, usage: 2, inconclusive: 3, interrupted: 130 } as const;

export function exitCodeOf({ summary }: Report, signal?: AbortSignal): number {
  if (signal?.aborted) return EXIT.interrupted;
  return summary.inconclusive.length > 0 ? EXIT.inconclusive : EXIT.done;
}
