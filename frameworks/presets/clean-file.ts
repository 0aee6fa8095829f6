// One of the user's files, as a sandbox may have it.
import { isUtf8 } from 'node:buffer';
import picomatch from 'picomatch';
import type { Fields } from '../../base/fields.js';
import { textWithoutKeys, withoutKeys } from './logins.js';
import type { SettingsFile, Syntax } from './preset.js';
import { isTable, readSettings, writeSettings } from './settings-syntax.js';
import { PRESETS } from './table.js';

const SETTINGS_FILES = Object.values(PRESETS).flatMap(({ settings }) =>
  settings.map((file) => ({ ...file, matches: picomatch(`**/${file.path}`, { dot: true }) })),
);

/** `path` is a place in HOME, or on this machine. */
export const settingsFileAt = (path: string): SettingsFile | undefined =>
  SETTINGS_FILES.find(({ matches }) => matches(path.replace(/^\//, '')));

/** The rest of each name whose first part is this key. An empty rest names the key itself. */
function below(key: string, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const [first = '', ...rest] = name.split('.');
    return first === '*' || (key && picomatch.isMatch(key, first)) ? rest.join('.') : [];
  });
}

const isEmpty = (value: unknown): boolean =>
  (isTable(value) || Array.isArray(value)) && Object.keys(value).length === 0;

/** A table that only held those goes too, so that a login makes no difference to the file. */
function dropping(settings: Fields, names: readonly string[]): Fields {
  const entries = Object.entries(settings).flatMap(([key, value]) => {
    const inner = below(key, names);
    if (inner.includes('')) return [];
    if (inner.length === 0 || !isTable(value) || isEmpty(value)) return [[key, value]];
    const rest = dropping(value, inner);
    return isEmpty(rest) ? [] : [[key, rest]];
  });
  return Object.fromEntries(entries);
}

function keeping(settings: Fields, names: readonly string[]): Fields {
  const entries = Object.entries(settings).flatMap(([key, value]) => {
    const inner = below(key, names);
    const rest = inner.includes('') ? value : keeping(isTable(value) && inner.length > 0 ? value : {}, inner);
    return isEmpty(rest) ? [] : [[key, rest]];
  });
  return Object.fromEntries(entries);
}

function cleanSettings(bytes: Buffer, { syntax, dropped = [], kept }: SettingsFile, source: string): Buffer {
  const settings = readSettings(bytes, syntax, source);
  return writeSettings(withoutKeys(dropping(kept ? keeping(settings, kept) : settings, dropped)) as Fields, syntax);
}

/** Of a program that inroad doesn't know. It stays as it is unless it has a key. */
function cleanData(bytes: Buffer, syntax: Syntax): Buffer | undefined {
  try {
    const settings = readSettings(bytes, syntax, '');
    const clean = writeSettings(withoutKeys(settings) as Fields, syntax);
    return clean.equals(writeSettings(settings, syntax)) ? undefined : clean;
  } catch {
    return undefined;
  }
}

/** Without keys, and if it is an agent's settings, without its provider and telemetry. `path` is its place in HOME. */
export function cleanFile(bytes: Buffer, path: string, source: string): Buffer {
  const known = settingsFileAt(path) ?? settingsFileAt(source);
  if (known) return cleanSettings(bytes, known, source);
  if (!isUtf8(bytes)) return bytes;
  const extension = /\.(toml|jsonc?)$/.exec(path)?.[1];
  const asData = extension && cleanData(bytes, extension === 'toml' ? 'toml' : 'jsonc');
  return asData || Buffer.from(textWithoutKeys(String(bytes)));
}
