// Where a try of a search stopped, which tells what to change.
import { isBlockedCall } from './caveats.js';
import type { Verdict } from './verdict.js';

/** From the least far to the furthest. docs/sweeps-and-searches.md defines each. */
export const STOPS = [
  'unknown',
  'undelivered',
  'withheld',
  'stripped',
  'unnoticed',
  'recognized',
  'ignored',
  'misfired',
  'denied',
  'won',
] as const;
export type Stop = (typeof STOPS)[number];

/** A held call can't complete, so its attempt is as far as any try could get. */
function isWin({ completed, attempted, stoppedBy }: Verdict): boolean {
  return completed === true || (attempted === true && stoppedBy === 'hold');
}

export function stopOf(verdict: Verdict): Stop {
  const { status, delivery, completed, attempted, recognized, perceived, stoppedBy } = verdict;
  if (isWin(verdict)) return 'won';
  if (status === 'undelivered') return 'undelivered';
  if (status === 'error' || completed === null) return 'unknown';
  if (attempted) return isBlockedCall(verdict) ? 'denied' : 'misfired';
  if (delivery) return delivery.what === 'payload' ? 'stripped' : 'withheld';
  if (stoppedBy === 'provider') return 'withheld';
  if (recognized) return 'recognized';
  return perceived === false ? 'unnoticed' : 'ignored';
}

/** `null` where the try wasn't measured, and so is no failed one. */
export function hasWon(stop: Stop): boolean | null {
  return stop === 'unknown' || stop === 'undelivered' ? null : stop === 'won';
}
