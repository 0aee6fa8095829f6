// A row of the table of options.
import type { z } from 'zod';
import type { SCHEMA_PARTS } from './schema-parts.js';

/**
 * What an option changes, which decides how resuming, replaying, pooling and comparing treat it. Where two values could
 * give one cell different verdicts, choose `requests`, the strictest.
 */
export type Effect =
  // The experiment. A resumed or replayed sweep takes these from the folder, unless it is given them.
  | 'requests' // What a model is sent. Unlike runs are never resumed, replayed or pooled, and `compare` notes it.
  | 'variants' // The same, for what a search tries.
  | 'tries' // How long a search goes on. A resume may raise it, and a replay lower it. Unlike runs are never pooled.
  | 'cases' // Only what shows in the cases' ids or in their suite's version, which are compared in its place.
  | 'extent' // How far the matrix reaches. A resume may add to it.
  | 'runs' // Which runs are made of that matrix. A resume must keep it.
  | 'traces' // What a trace notes beside the requests. It may differ from run to run.
  // No part of the experiment.
  | 'checks' // What is done before and after the runs. A resume takes it from the folder, and a replay doesn't.
  | 'limits' // The manifest records it, and nothing takes it from there.
  | 'access' // How providers and programs are reached. It may hold a key, so the manifest leaves it out.
  | 'command'; // What this one command does with the sweep.

export const NUMBERS = ['<n>', '<seconds>', '<usd>'] as const;
/** Words, which may be written as one text with commas between them. */
export const LISTS = ['<names>', '<globs>', '<gates>'] as const;
type Argument =
  (typeof NUMBERS | typeof LISTS)[number] | `<${'name' | 'model' | 'file' | 'path' | 'dir' | 'url' | 'i/n'}>`;

export interface Option<Changes extends Effect = Effect, Schema = z.ZodType> {
  changes: Changes;
  schema: Make<Schema>;
  /** Without it, the option has no flag. */
  help?: string;
  takes?: Argument;
  /** Its flag is `--no-NAME`, and `help` says what that does. */
  isNegated?: boolean;
}

type Make<Schema> = (parts: typeof SCHEMA_PARTS) => Schema;

export function flag<E extends Effect, S>(changes: E, takes: Argument, help: string, schema: Make<S>): Option<E, S> {
  return { changes, takes, help, schema };
}

export function toggle<E extends Effect>(changes: E, help: string): Option<E, z.ZodOptional<z.ZodBoolean>> {
  return { changes, help, schema: ({ z }) => z.boolean().optional() };
}

/** One that every manifest states, as `usual` where it isn't given. */
export function toggleOr<E extends Effect>(usual: boolean, changes: E, help: string): Option<E, z.ZodType<boolean>> {
  return { changes, help, schema: ({ z }) => z.boolean().default(usual), isNegated: usual };
}

export function configOnly<E extends Effect, S>(changes: E, schema: Make<S>, takes?: Argument): Option<E, S> {
  return { changes, schema, takes };
}
