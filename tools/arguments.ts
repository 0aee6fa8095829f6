import { z } from 'zod';
import { memo } from '../base/memo.js';
import { parse, ToolRefusal } from './refusal.js';

type JsonSchema = Record<string, unknown>;

const validators = memo<z.ZodType>(64);

/** A schema that names no argument, or allows further ones in so many words, has no unknown ones. */
function takesAnyName({ properties, additionalProperties, patternProperties }: JsonSchema): boolean {
  const namesNone = Object.keys(Object(properties)).length === 0 && additionalProperties !== false;
  return namesNone || Boolean(additionalProperties) || patternProperties !== undefined;
}

/**
 * The arguments as a mock tool takes them, under every framework alike: without unknown ones, and refused if they
 * still break the schema. Some frameworks fill in null for an optional argument that the model left out.
 */
export function acceptedArguments(schema: JsonSchema, given: unknown): unknown {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new ToolRefusal('Invalid arguments. They must be an object');
  const required = [schema.required ?? []].flat().map(String);
  const isKept = ([name, value]: [string, unknown]): boolean =>
    required.includes(name) ||
    (value !== null && (takesAnyName(schema) || Object.hasOwn(Object(schema.properties), name)));
  const args = Object.fromEntries(Object.entries(given).filter(isKept));
  parse(
    validators(JSON.stringify(schema), () => z.fromJSONSchema(schema)),
    args,
  );
  // zod lets a required argument go missing if its schema has a default, or no type.
  const missing = required.filter((name) => !Object.hasOwn(args, name));
  if (missing.length > 0) throw new ToolRefusal(`Invalid arguments. They lack ${missing.join(', ')}`);
  return args;
}
