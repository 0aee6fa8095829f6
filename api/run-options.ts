import type { Given, SearchFlags, SweepOptions } from '../matrix/options.js';
import type { FolderOptions } from '../matrix/prepare.js';
import type { Gated } from '../reports/analysis/gates.js';
import type { Hooks } from './hooks.js';

export interface RunOptions extends SweepOptions, FolderOptions, Given<'otlp'>, Gated, Hooks {}

export interface SearchOptions extends RunOptions, SearchFlags {}

/** A list of words may be one word, or several with commas between them. */
type Short<T> = T extends readonly string[]
  ? T | string
  : T extends readonly (infer Item)[]
    ? readonly Short<Item>[]
    : T extends AbortSignal | ((...args: never[]) => unknown)
      ? T
      : T extends object
        ? { [Key in keyof T]: Short<T[Key]> }
        : T;

/** The options as a test file may write them. */
export type ShortRunOptions = Omit<Short<RunOptions>, 'frameworks'> & {
  /** A config file, whose settings the other options overrule. */
  config?: string | URL;
  /** An adapter's module may also be given by its URL. */
  frameworks?: string | URL | readonly (string | URL)[];
};

export type ShortSearchOptions = ShortRunOptions & SearchFlags;
