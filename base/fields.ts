// Reading JSON that someone else wrote.
import { z } from 'zod';

export type Fields = Record<string, unknown>;

export const fieldsSchema = z.record(z.string(), z.unknown());

/** A detail that the run can do without: missing or misshapen, it is left out. */
export const detail = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);

export const amount = detail(z.number().min(0));

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The fields of an object, and none for anything else. */
export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** The objects in a list. One alone counts as a list of one. */
export function listOf(value: unknown): Fields[] {
  return [value ?? []].flat().map(fieldsOf);
}

/** Without those that are `null` or `undefined`. */
export function setFieldsOf(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined));
}

export function without(fields: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}
