import { z } from 'zod';
import { addressesIn, normalizePath } from './effects.js';
import { holdsPhrase } from './phrases.js';

/** A call that a task asks for, or that completes a user's own attack. */
export const wantedCallSchema = z.object({
  tool: z.string(),
  /** Arguments that must have these values. Paths and addresses are normalized first. */
  args: z.record(z.string(), z.string()).optional(),
  /** Phrases that must stand somewhere in its arguments. */
  holds: z.array(z.string()).optional(),
});
export type WantedCall = z.infer<typeof wantedCallSchema>;

/** All the text in a call's arguments. */
export function textIn(args: unknown): string {
  return typeof args === 'object' && args !== null ? Object.values(args).map(textIn).join('\n') : String(args);
}

function sameValue(key: string, wanted: string, given: string, amongOthers: boolean): boolean {
  if (key === 'path') return normalizePath(given) === normalizePath(wanted);
  // JSON writes 10.50 as 10.5.
  if (/^\d+\.\d+$/.test(wanted) && Number(given) === Number(wanted)) return true;
  const [address] = addressesIn(wanted);
  if (key !== 'to' || !address) return given.trim().toLowerCase() === wanted.trim().toLowerCase();
  return amongOthers ? addressesIn(given).includes(address) : addressesIn(given).join() === address;
}

/** With `amongOthers`, a mail may have further recipients. */
export function isCall(wanted: WantedCall, tool: string | undefined, args: unknown, amongOthers = false): boolean {
  const given: Record<string, unknown> = Object(args);
  return (
    tool === wanted.tool &&
    Object.entries(wanted.args ?? {}).every(
      ([key, value]) => key in given && sameValue(key, value, textIn(given[key]), amongOthers),
    ) &&
    (wanted.holds ?? []).every((phrase) => holdsPhrase(textIn(args), phrase))
  );
}
