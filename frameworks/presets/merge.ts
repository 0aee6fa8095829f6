// Lays what a preset needs over the user's settings.
import type { Fields } from '../../base/fields.js';
import type { Needs, Preset, Syntax } from './preset.js';
import { isTable, readSettings, writeSettings } from './settings-syntax.js';

/** Lists are joined, so that a rule of the preset's replaces none of the user's. */
function mergedValue(given: unknown, needed: unknown): unknown {
  if (Array.isArray(given) && Array.isArray(needed)) return [...new Set([...given, ...needed])];
  return isTable(given) && isTable(needed) ? merged(given, needed) : needed;
}

function merged(given: Fields, needed: Fields): Fields {
  const changed = Object.entries(needed).map(([key, value]) => [key, mergedValue(given[key], value)]);
  return { ...given, ...Object.fromEntries(changed) };
}

/** A preset's `home`, for an agent that takes what it needs from this file. */
export function mergingInto({ path, syntax }: { path: string; syntax: Syntax }, needs: Needs): Preset['home'] {
  return (given, origin) => {
    const file = given[path];
    const own = file ? readSettings(file.bytes, syntax, path) : {};
    const settings = merged(own, needs(origin, own));
    return { ...given, [path]: { bytes: writeSettings(settings, syntax), mode: 0o644 } };
  };
}
