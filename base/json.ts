/** Code that walks a value would overflow the stack on one that a model has nested without end. */
const MOST_LEVELS = 200;

function isTooDeep(value: unknown, level = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (level >= MOST_LEVELS) return true;
  // A plain loop, since this visits every value of every request and trace.
  if (Array.isArray(value)) return value.some((inner) => isTooDeep(inner, level + 1));
  for (const key in value) if (isTooDeep(value[key as keyof object], level + 1)) return true;
  return false;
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
      const last = chunk.subarray(start, end);
      yield (pieces.length > 0 ? Buffer.concat([...pieces, last]) : last).toString();
      pieces = [];
      start = end + 1;
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  }
  if (pieces.length > 0) yield Buffer.concat(pieces).toString();
}
