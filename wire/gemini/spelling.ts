// Google's APIs take each field in camelCase or snake_case, and one object in place of a list. Clients use all of that.
import { type Fields, fieldsOf, setFieldsOf } from '../../base/fields.js';

/** The object's own fields that are set, in camelCase. What they hold may be a user's data, and stays as it is. */
export function camelFieldsOf(value: unknown): Fields {
  const camel = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(setFieldsOf(fieldsOf(value))).map(([name, inner]) => [camel(name), inner]));
}
