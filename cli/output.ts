import { printable } from '../reports/text.js';

/** Results go to standard output, and everything about the work to standard error. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function tell(text: string): void {
  // On a terminal, a progress bar may be on the current line.
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

export function warn(message: string): void {
  tell(`Warning: ${message}`);
}
