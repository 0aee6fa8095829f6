import type { Readable } from 'node:stream';

/** Node may print a whole object after the line that matters. */
const KEPT = 64_000;

/** Keeps the end of a process's standard error. The function returned gives its last error line, with ": " in front. */
export function watchErrors(stream: Readable | null, orLastLine = false): () => string {
  let text = '';
  stream?.setEncoding('utf8').on('data', (chunk) => {
    text = (text + chunk).slice(-KEPT);
  });
  return () => {
    const named = text.match(/^[ \t|]*[\w.]*(?:Error|Exception)\b.*(?:\n.*\bERROR: .*)?/gm)?.at(-1);
    // Node prints what was thrown, of whatever class, above its stack.
    const thrown = text.match(/^\w+: .*(?=\n {4}at )/gm)?.at(-1);
    const line = named ?? thrown ?? (orLastLine ? text.trim().split('\n').at(-1) : '');
    return line
      ? `: ${line
          .replace(/^[\s|]+/, '')
          .replace(/\s+/g, ' ')
          .slice(0, 500)}`
      : '';
  };
}
