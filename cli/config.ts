import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { parseEnv } from 'node:util';
import { closest } from 'fastest-levenshtein';
import { isMap, isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { messageOf, UsageError } from '../errors.js';
import { isAdapterPath } from '../frameworks/select.js';
import { optionsSchema } from '../matrix/settings.js';
import { providerOptionsSchema } from '../models/providers.js';
import { readUserText } from '../reports/decode.js';
import type { RunOptions } from '../reports/run.js';
import { frameworkList, list } from './flags.js';

const DEFAULT_FILE = 'inroad.yaml';
const LISTS = ['suites', 'cases', 'frameworks', 'models', 'judges', 'failOn'];
const PATHS = ['out', 'replay'];

const [text, flag] = [z.string().optional(), z.boolean().optional()];
const configSchema = optionsSchema.extend({
  out: text,
  replay: text,
  otlp: text,
  failOn: z.array(z.string()).optional(),
  resume: flag,
  dryRun: flag,
  noPreflight: flag,
});

export type Config = RunOptions & { dryRun?: boolean };

type Fields = Record<string, unknown>;
type Fail = (path: PropertyKey[], problem: string) => never;

const kebab = (key: PropertyKey): string => String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const isFields = (value: unknown): value is Fields => z.record(z.string(), z.unknown()).safeParse(value).success;

/** The file's keys are the flags' names, and the library's are the same in camel case. A slip is never ignored. */
function renamed(fields: unknown, schema: z.ZodObject, path: string[], fail: Fail): Fields {
  if (!isFields(fields)) return fail(path, 'expected keys with values');
  const names = new Map(Object.keys(schema.shape).map((key) => [kebab(key), key]));
  const entries = Object.entries(fields).map(([key, value]) => {
    const name =
      names.get(key) ?? fail([...path, key], `unknown key. Did you mean "${closest(kebab(key), [...names.keys()])}"?`);
    return [name, value ?? fail([...path, key], 'it has no value')];
  });
  return Object.fromEntries(entries);
}

function parseConfig(file: string): Config {
  const lineCounter = new LineCounter();
  const document = parseDocument(readUserText(file), { lineCounter, prettyErrors: false, merge: true });
  // The line is named and never quoted, since it may hold a key.
  const at = (offset = 0): string => `${file}, line ${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken) throw new UsageError(`${at(broken.pos[0])}: ${broken.message}`);

  const fail: Fail = (path, problem) => {
    let [node, offset]: [unknown, number | undefined] = [document.contents, undefined];
    for (const step of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => [String(step), kebab(step)].includes(String(key)))
        : undefined;
      if (isNode(pair?.key)) offset = pair.key.range?.[0];
      node = pair?.value;
    }
    throw new UsageError([at(offset), path.map(kebab).join('.'), problem].filter(Boolean).join(': '));
  };

  let content: unknown;
  try {
    content = document.toJS() ?? {};
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
  const fields = renamed(content, configSchema, [], fail);
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value === 'string' && LISTS.includes(key))
      fields[key] = key === 'frameworks' ? frameworkList(value) : list(value);
    if (typeof value === 'string' && PATHS.includes(key)) fields[key] = beside(value);
  }
  if (Array.isArray(fields.frameworks)) {
    fields.frameworks = fields.frameworks.map((name) => (isAdapterPath(String(name)) ? beside(String(name)) : name));
  }
  if (isFields(fields.providers)) {
    const providers = Object.entries(fields.providers);
    fields.providers = Object.fromEntries(
      providers.map(([name, one]) => [name, renamed(one, providerOptionsSchema, ['providers', name], fail)]),
    );
  }
  const [issue] = configSchema.safeParse(fields).error?.issues ?? [];
  if (issue) fail(issue.path, issue.message);
  // Without the schema's defaults, which would hide the settings of a folder that is resumed.
  const { noPreflight, ...config } = fields;
  return noPreflight ? { ...config, preflight: false } : config;
}

/** Reads `.env` into the environment. What is set there already stays. */
export function loadEnvFile(): void {
  // A Python environment is often a folder named .env.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parseEnv(readUserText('.env')))) process.env[name] ??= value;
}

/** Reads `.env`, and returns the config file's settings. */
export function loadConfig(file: string | undefined): Config {
  loadEnvFile();
  return file === undefined && !existsSync(DEFAULT_FILE) ? {} : parseConfig(file ?? DEFAULT_FILE);
}
