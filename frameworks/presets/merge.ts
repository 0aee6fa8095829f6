// Lays what a preset needs over the user's settings.
import type { Fields } from '../../base/fields.js';
import type { HomeFiles, Preset } from './preset.js';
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

/** `origin` is the gateway's. */
export function withNeedsOf(preset: Preset | undefined, given: HomeFiles, origin: string): HomeFiles {
  if (!preset?.needs) return given;
  const { path, syntax, settings } = preset.needs;
  const file = given[path];
  const own = file ? readSettings(file.bytes, syntax, path) : {};
  return { ...given, [path]: { bytes: writeSettings(merged(own, settings(origin, own)), syntax), mode: 0o644 } };
}
