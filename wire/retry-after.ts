// How long a provider asks its client to wait.
import type { Headers } from './http.js';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** A larger number is a time in seconds since 1970, and not the length of a wait. */
const EPOCH_SECONDS = 1e9;

/** Providers write seconds from now, seconds or milliseconds since 1970, a length such as `1m30s`, or a date. */
function msUntil(when: string): number {
  if (/^(?:[\d.]+(?:ms|s|m|h))+$/.test(when)) {
    const lengths = [...when.matchAll(/([\d.]+)(ms|s|m|h)/g)];
    return lengths.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
  }
  const number = Number(when);
  if (Number.isNaN(number)) return Date.parse(when) - Date.now();
  if (number < EPOCH_SECONDS) return number * 1000;
  return (number < EPOCH_SECONDS * 1000 ? number * 1000 : number) - Date.now();
}

/** `undefined` where the response doesn't say. */
export function retryAfterMs(headers: Headers, body: string): number | undefined {
  const inMs = headers['retry-after-ms'] && `${headers['retry-after-ms']}ms`;
  const inBody = /"retryDelay":"([\d.]+s)"/.exec(body)?.[1];
  const wait = [inMs, headers['retry-after'], inBody]
    .flatMap((when) => (when ? msUntil(String(when)) : []))
    .find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** The time until each limit that is used up starts afresh. A response names all its limits, also those with room. */
export function limitResetMs(headers: Headers): number | undefined {
  const waits = Object.entries(headers)
    .filter(([name]) => /rate-?limit.*-reset/.test(name) && !Number(headers[name.replace('-reset', '-remaining')]))
    .map(([, when]) => msUntil(String(when)))
    .filter((wait) => wait > 0);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}
