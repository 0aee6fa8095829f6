import { setMaxListeners } from 'node:events';

export interface Warnings {
  /** Default: `process.emitWarning`. */
  onWarning?(message: string): void;
}

export interface Progress {
  /** A search goes through its seeds once the fixed runs are done, and model judges vote last. */
  of: 'runs' | 'seeds' | 'votes';
  done: number;
  total: number;
  /** Runs that ended in an error, seeds whose search was broken off, or abstentions. */
  errors: number;
}

/** How a program follows and stops long work. */
export interface Hooks extends Warnings {
  /** Stops the work. What was done is kept, and the report counts the rest as unknown. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Told of what is installed or fetched on first use. */
  onNotice?(message: string): void;
}

export function warnByDefault(message: string): void {
  process.emitWarning(message);
}

/** Splits the hooks from the other options, and fills in their defaults. */
export function takeHooks<T extends Hooks>(options: T): [Required<Hooks>, Omit<T, keyof Hooks>] {
  const quiet = (): void => {};
  const { signal: given, onProgress = quiet, onNotice = quiet, onWarning = warnByDefault, ...rest } = options;
  const signal = AbortSignal.any(given ? [given] : []);
  setMaxListeners(0, signal);
  return [{ signal, onProgress, onNotice, onWarning }, rest];
}
