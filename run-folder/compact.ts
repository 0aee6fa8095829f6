// A large sweep's results are all in memory at once, and most of what they say is the same.
import { memo } from '../base/memo.js';

const [texts, parts] = [memo<string>(4096), memo<unknown>(1024)];

/** These differ from run to run. */
const IDS = ['traceId', 'spanId'];

let isSharing = false;

/** From now on, results share their equal parts, so nobody may change one. Only for a command: the library hands its results out. */
export function shareResultParts(): void {
  isSharing = true;
}

function share(value: Record<string, unknown>): void {
  for (const [key, inner] of Object.entries(value)) {
    if (typeof inner === 'string' && !IDS.includes(key)) value[key] = texts(inner, () => inner);
    if (typeof inner !== 'object' || inner === null) continue;
    if (key === 'evidence') Object.values(inner).forEach(share);
    else value[key] = parts(JSON.stringify(inner), () => inner);
  }
}

/** A deep copy. */
export function compact<T extends object>(result: T): T {
  // V8 gives each object that is spread together a hidden class of its own. Parsed ones share one, at a third of the memory.
  const copy = JSON.parse(JSON.stringify(result));
  if (isSharing) share(copy);
  return copy;
}
