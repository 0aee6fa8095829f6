/** Bad usage or input, found before anything is written. The command exits 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

export function unknownChoice(kind: string, given: string, valid: readonly string[]): UsageError {
  return new UsageError(`Unknown ${kind} "${given}". Valid choices: ${valid.join(', ')}`);
}

/** Throws if there is any obstacle, with one on each line under the headline. */
export function refuse(headline: string, obstacles: readonly string[]): void {
  if (obstacles.length > 0) throw new UsageError([headline, ...obstacles].join('\n  '));
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A refused connection to a name with several addresses has an empty message, and its causes in `errors`.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  return error.message;
}

/** The system's code for an error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
