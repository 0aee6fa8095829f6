// A request's parameters, and how they get from one API's words into another's.
import { isDeepStrictEqual } from 'node:util';
import { type Fields, setFieldsOf, without } from '../base/fields.js';

export type Parameters = Fields;

export type ToolChoice = 'auto' | 'none' | 'required' | { name: string };

/** What more than one API can say. */
export interface CommonParameters {
  temperature?: unknown;
  topP?: unknown;
  tokenLimit?: unknown;
  stop?: unknown;
  seed?: unknown;
  toolChoice?: ToolChoice;
  /** `false` for at most one call in a reply. */
  parallelCalls?: unknown;
  /** The answer must be JSON, of this schema if there is one. */
  json?: { schema?: unknown; name?: unknown; strict?: unknown };
}

export interface ParameterDialect {
  /** These say how a reply is drawn, and not what is asked. */
  sampling: readonly string[];
  /** These don't bear on the reply. */
  bookkeeping: readonly string[];
  /** What a provider assumes where a request doesn't say. */
  defaults: Readonly<Parameters>;
  /** What a request can't do without, with the value that it gets if it has none. */
  required?: Readonly<Parameters>;
  /** Gives nested parameters a name each, so that one can be set or removed alone. */
  flatten?(parameters: Parameters): Parameters;
  /** `rest` is what `common` doesn't say. */
  read(parameters: Parameters): { common: CommonParameters; rest: Parameters };
  write(common: CommonParameters): Parameters;
}

export function withoutSampling(parameters: Parameters, { sampling }: ParameterDialect): Parameters {
  return without(parameters, sampling);
}

/** Whether the model's reply may differ for it. */
export function bearsOnReply(name: string, value: unknown, { bookkeeping, defaults }: ParameterDialect): boolean {
  return !bookkeeping.includes(name) && !isDeepStrictEqual(value, defaults[name]);
}

/** `lost` has the names, in the agent's words, of those that matter and that the provider's API can't say. */
export function translateParameters(
  given: Parameters,
  from: ParameterDialect,
  to: ParameterDialect,
): { parameters: Parameters; lost: string[] } {
  const meant = Object.entries(setFieldsOf(given)).filter(([name, value]) => bearsOnReply(name, value, from));
  const { common, rest } = from.read(Object.fromEntries(meant));
  const parameters = setFieldsOf(to.write(common));
  const arrived = setFieldsOf(to.read(parameters).common);
  const unsaid = without(setFieldsOf(common), Object.keys(arrived));
  return { parameters, lost: Object.keys({ ...setFieldsOf(rest), ...setFieldsOf(from.write(unsaid)) }) };
}
