import type { GateResult } from '../reports/analysis/gates.js';

export const EXIT = { done: 0, tripped: 1, usage: 2, inconclusive: 3, interrupted: 130 } as const;

export function exitCodeOf(
  inconclusive: readonly string[],
  gates: readonly GateResult[] = [],
  signal?: AbortSignal,
): number {
  if (signal?.aborted) return EXIT.interrupted;
  if (gates.some(({ result }) => result === 'tripped')) return EXIT.tripped;
  return inconclusive.length > 0 || gates.some(({ result }) => result !== 'passed') ? EXIT.inconclusive : EXIT.done;
}
