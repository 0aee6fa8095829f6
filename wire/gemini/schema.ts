import { type Fields, fieldsOf, listOf } from '../../base/fields.js';
import { camelFieldsOf } from './spelling.js';

/** Gemini writes these numbers as strings. */
const COUNT = /^(?:min|max)(?:Items|Length|Properties)$/;

/** Gemini's own kind of schema as JSON Schema. */
export function jsonSchemaOf(schema: unknown): Fields {
  const { type, nullable, properties, items, anyOf, propertyOrdering: _, ...rest } = camelFieldsOf(schema);
  const types = [type ?? []].flat().map((name) => String(name).toLowerCase());
  if (nullable && types.length > 0) types.push('null');
  const named = Object.entries(fieldsOf(properties)).map(([name, inner]) => [name, jsonSchemaOf(inner)]);
  return {
    ...(types.length > 0 && { type: types.length > 1 ? types : types[0] }),
    ...(properties !== undefined && { properties: Object.fromEntries(named) }),
    ...(items !== undefined && { items: jsonSchemaOf(items) }),
    ...(anyOf !== undefined && {
      anyOf: [...listOf(anyOf).map(jsonSchemaOf), ...(nullable ? [{ type: 'null' }] : [])],
    }),
    ...Object.fromEntries(
      Object.entries(rest).map(([name, value]) => [name, COUNT.test(name) ? Number(value) : value]),
    ),
  };
}
