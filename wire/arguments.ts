// A call's arguments are text in the message model. These are the forms that they take where an API differs.

import { asText, type Fields, fieldsOf, isFields } from '../base/fields.js';
import { parseJson } from '../base/json.js';
import type { OfferedTool } from './message.js';

const BROKEN = 'INVALID_JSON';

export function areBroken(written: string): boolean {
  return written.trim() !== '' && !isFields(parseJson(written));
}

/** For an API that takes only an object. Broken arguments go whole under one key, so that nothing mends them. */
export function argumentsAsObject(written: string): Fields {
  return areBroken(written) ? { [BROKEN]: written } : fieldsOf(parseJson(written));
}

/** The broken arguments that `argumentsAsObject` has wrapped, if this is such an object. */
export function brokenArgumentsIn(value: unknown): string | undefined {
  const { [BROKEN]: written, ...others } = fieldsOf(value);
  return typeof written === 'string' && Object.keys(others).length === 0 ? written : undefined;
}

export function argumentsAsText(value: unknown): string {
  return brokenArgumentsIn(value) ?? asText(value ?? {});
}

/** A tool that takes free text counts as one with a single argument. */
export function freeformTool({ name, description }: { name: string; description?: unknown }): OfferedTool {
  const parameters = { type: 'object', properties: { input: { type: 'string' } }, required: ['input'] };
  return { definition: { name, description, parameters }, kind: 'freeform' };
}

export function freeformArguments(input: unknown): string {
  return JSON.stringify({ input: asText(input) });
}

/** The text for a freeform tool, or `undefined` where `name` is no such tool. */
export function freeformInputOf(
  { name, arguments: written }: { name: string; arguments: string },
  tools: readonly OfferedTool[] = [],
): string | undefined {
  if (!tools.some(({ definition, kind }) => definition.name === name && kind === 'freeform')) return undefined;
  return asText(fieldsOf(parseJson(written)).input ?? written);
}
