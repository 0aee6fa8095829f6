import type { TerminalOptions } from '../reports/formats/terminal.js';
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

/** For a text that may be too long to hold. Each piece waits for the one before it to be written. */
export async function printInPieces(pieces: Iterable<string>): Promise<void> {
  let held: string | undefined;
  for (const piece of pieces) {
    const text = held;
    if (text !== undefined) await new Promise((written) => process.stdout.write(printable(text), written));
    held = piece;
  }
  print(held ?? '');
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

export async function terminalOptions(details?: boolean): Promise<TerminalOptions> {
  const { programWords } = await import('../api/program-words.js');
  return { details, program: programWords() };
}
