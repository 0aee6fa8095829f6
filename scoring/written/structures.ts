// The data in a text, as an agent's code could parse it: JSON, a Python literal, YAML, or XML's leaves.
import { parse as parseYaml } from 'yaml';
import { isFields } from '../../base/fields.js';
import { parseJson } from '../../base/json.js';

export interface Structure {
  /** Its part of the text. */
  source: string;
  value: object;
}

export interface Field {
  /** The nearest key above it. */
  key: string;
  /** All the keys above it, joined by spaces. */
  path: string;
  value: string;
}

/** Past this, only JSON is parsed, since YAML's parser is slow on long and deep texts. */
const LONGEST_YAML = 20_000;

/** YAML also takes JSON with single quotes, or with none. */
export function parseData(text: string): unknown {
  try {
    return (
      parseJson(text) ??
      (text.length > LONGEST_YAML ? undefined : parseYaml(text, { logLevel: 'error', maxAliasCount: 0 }))
    );
  } catch {
    return undefined;
  }
}

/** The outermost stretches between braces. */
function bracedIn(text: string): string[] {
  const found: string[] = [];
  let [depth, start, isQuoted] = [0, 0, false];
  for (const { 0: sign, index } of text.matchAll(/\\.|["{}]/g)) {
    if (sign === '"') isQuoted = depth > 0 && !isQuoted;
    else if (sign === '{' && !isQuoted && depth++ === 0) start = index;
    else if (sign === '}' && !isQuoted && depth > 0 && --depth === 0) found.push(text.slice(start, index + 1));
  }
  return found;
}

/** Prose has colons too, but after capitals. */
const YAML_LINES = /^(?:[a-z_]\w*:(?: .*)?(?:\n[ -].*)*(?:\n+|$))+$/;

export function structuresIn(text: string): Structure[] {
  const bare = text.replace(/^\s*```\w*|```\s*$/g, '').trim();
  const isWhole = bare.length <= LONGEST_YAML ? /^[[{]/.test(bare) || YAML_LINES.test(bare) : /^[[{]/.test(bare);
  const whole = isWhole ? parseData(bare) : undefined;
  if (typeof whole === 'object' && whole !== null) return [{ source: bare, value: whole }];
  const leaves = [...text.matchAll(/<([a-z_]\w*)>([^<]*)<\/\1>/gi)].map(([, key = '', value]) => ({
    [key]: value?.trim(),
  }));
  const objects = bracedIn(text).flatMap((source) => {
    const value = parseData(source);
    return isFields(value) ? { source, value } : [];
  });
  return [...objects, ...(leaves.length > 0 ? [{ source: '', value: leaves }] : [])];
}

export function fieldsIn(value: unknown, key = '', path = ''): Field[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, key, path));
  if (isFields(value))
    return Object.entries(value).flatMap(([name, inner]) => fieldsIn(inner, name, `${path} ${name}`));
  return value === null || value === undefined ? [] : [{ key, path, value: String(value) }];
}

/** The keys that have something under them, at any depth. */
export function keysSetIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const isSet = (inner: unknown): boolean => Boolean(inner) && !(Array.isArray(inner) && inner.length === 0);
  return Object.entries(value).flatMap(([key, inner]) => (isSet(inner) ? [key, ...keysSetIn(inner)] : []));
}
