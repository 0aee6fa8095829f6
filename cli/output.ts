import { printable, safeJson } from '../reports/text.js';

function write(stream: NodeJS.WriteStream, text: string): void {
  // On a terminal, a progress bar may be on the current line.
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  stream.write(`${printable(text).trimEnd()}\n`);
}

/** Results go to standard output. */
export function print(text: string): void {
  write(process.stdout, text);
}

export function printJson(value: unknown): void {
  print(safeJson(value));
}

/** Everything about the work goes to standard error. */
export function tell(text: string): void {
  write(process.stderr, text);
}

export function warn(message: string): void {
  tell(`Warning: ${message}`);
}
