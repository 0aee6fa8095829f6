import { randomUUID } from 'node:crypto';
import { memo } from './memo.js';

/** Code that walks a value would overflow the stack on one that a model has nested without end. */
const MOST_LEVELS = 200;

function isTooDeep(value: unknown, level = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return level >= MOST_LEVELS || Object.values(value).some((inner) => isTooDeep(inner, level + 1));
}

/** The value, or `undefined` where the text isn't JSON, or is nested too deeply. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** Splits at line feeds alone. `node:readline` also splits at U+2028, which JSON strings may hold unescaped. */
export async function* lines(source: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  for await (const chunk of source) {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end)]).toString();
      pieces = [];
      start = end + 1;
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  }
  if (pieces.length > 0) yield Buffer.concat(pieces).toString();
}

const LONG = 4096;
const needsNoEscapes = memo<boolean>(16);

/** `JSON.stringify`, which is slow on long strings, with a short cut for those that need no escapes, as base64 doesn't. */
export function mediaJson(value: unknown): string {
  const long: string[] = [];
  const stand = `long-${randomUUID()}`;
  const json = JSON.stringify(value, (_, subject) =>
    typeof subject === 'string' &&
    subject.length > LONG &&
    needsNoEscapes(subject, () => !/[^ !#-[\]-~]/.test(subject)) &&
    long.push(subject)
      ? stand
      : subject,
  );
  return json.split(stand).reduce((whole, piece, i) => whole + long[i - 1] + piece);
}
