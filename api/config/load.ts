import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { splitList } from '../../base/text.js';
import { onDisk } from '../../base/user-file.js';
import { conform } from '../../base/yaml/conform.js';
import { readDocument } from '../../base/yaml/document.js';
import { kebab, shapeOf } from '../../base/yaml/shape.js';
import { withPathsFrom } from '../../cases/own/suite.js';
import { isSuitePath, readSuiteFile } from '../../cases/own/suite-file.js';
import { isDefensePath, layersOf } from '../../defenses/load.js';
import { isAdapterPath, splitFrameworks } from '../../frameworks/select.js';
import { isStandIn } from '../../models/names.js';
import { PROVIDERS } from '../../models/providers.js';
import { LIST_KEYS } from '../../run-folder/options.js';
import type { SearchOptions } from '../run-options.js';
import { loadEnvFile } from './env-file.js';
import { configSchema, NEGATED_KEYS, negationOf } from './schema.js';

const DEFAULT_FILES = ['inroad.yaml', 'inroad.yml', 'inroad.json'];

export type Config = SearchOptions & { dryRun?: boolean; details?: boolean };

type Conformed = Config & Record<string, unknown>;

/** A model's own name keeps its letter case. */
function modelNamed(spec: string, configured: object = {}): string {
  const lower = spec.toLowerCase();
  if (isStandIn(lower) || lower === 'rules') return lower;
  return spec.replace(/^(ocr\+)?([^:]+):/i, (given, _, provider: string) =>
    Object.hasOwn(PROVIDERS, provider.toLowerCase()) && !Object.hasOwn(configured, provider)
      ? given.toLowerCase()
      : given,
  );
}

/** Splits lists at commas, puts built-in names in lower case, and takes paths from the file's own folder. */
function resolved(config: Conformed, file: string): Conformed {
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  const existing = (path: string): string => onDisk(beside(path));
  const place = (path: string): string => existing(path.replace(/^~(?=\/)/, homedir()));
  const each = (
    items: readonly string[] | undefined,
    change: (item: string) => string,
    split = splitList,
  ): string[] | undefined => items?.flatMap((item) => split(item)).map(change);
  const lower = (name: string): string => name.toLowerCase();
  const same = (name: string): string => name;
  const model = (spec: string): string => modelNamed(spec, config.providers);
  const suites = each(config.suites, (name) => (isSuitePath(name) ? existing(name) : lower(name)));
  // A user's own case keeps the letter case of its name.
  const mayNameOwnCase = (glob: string): boolean =>
    Boolean(suites?.some(isSuitePath) || (/^(?:own\/|\*)/.test(glob) && (config.ownCases ?? config.ownCasesFile)));
  const isKeptAsWritten = (name: string): boolean => name.startsWith('cmd:') || name in (config.agents ?? {});
  const framework = (name: string): string =>
    isAdapterPath(name) ? existing(name) : isKeptAsWritten(name) ? name : lower(name);
  const agents = Object.entries(config.agents ?? {}).map(([name, agent]) => {
    const runTools = each(agent.runTools, same);
    const { folder = '.', workspace, mounts, home } = agent;
    const paths = {
      folder: existing(folder),
      ...(workspace && { workspace: place(workspace) }),
      ...(mounts && { mounts: mounts.map(place) }),
      ...(home && { home: Object.fromEntries(Object.entries(home).map(([path, source]) => [path, place(source)])) }),
    };
    return [name, { ...agent, ...paths, ...(runTools && { runTools }) }];
  });
  const changes: Conformed = {
    ...Object.fromEntries(LIST_KEYS.map((key) => [key, each(config[key] as string[] | undefined, same)])),
    suites,
    cases: each(config.cases, (glob) => (mayNameOwnCase(glob) ? glob : lower(glob))),
    frameworks: each(config.frameworks, framework, splitFrameworks),
    defenses: each(config.defenses, (name) =>
      layersOf(name)
        .map((layer) => (isDefensePath(layer) ? existing(layer) : lower(layer)))
        .join('+'),
    ),
    agents: config.agents && Object.fromEntries(agents),
    models: each(config.models, model),
    judges: each(config.judges, model),
    judgePrompt: config.judgePrompt && existing(config.judgePrompt),
    defenseModel: config.defenseModel && model(config.defenseModel),
    attacker: config.attacker && model(config.attacker),
    ownCasesFile: typeof config.ownCasesFile === 'string' ? existing(config.ownCasesFile) : undefined,
    out: config.out && beside(config.out),
    replay: config.replay && beside(config.replay),
    ...withPathsFrom(file, config),
  };
  return { ...config, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

/** As it stands, with the path of its `own-cases-file` and none of the cases there. */
export function readConfig(file: string): Config & { ownCasesFile?: string } {
  const document = readDocument(file);
  const given = conform(document.content, shapeOf(configSchema), [], document) as Conformed;
  // Lists are checked once they are split, and all else before its paths are followed.
  const check = (config: Conformed): void => {
    const [issue] = configSchema.safeParse(config).error?.issues ?? [];
    if (issue) document.fail(issue.path, issue.message);
  };
  check({ ...given, coordinates: Array.isArray(given.coordinates) ? [] : given.coordinates });
  // Without the schema's defaults, which would hide the settings of a folder that is resumed.
  const { $schema: _, ...config } = resolved(given, onDisk(file));
  check(config);
  for (const key of NEGATED_KEYS) {
    if (config[negationOf(key)]) Object.assign(config, { [key]: false });
    delete config[negationOf(key)];
  }
  return config;
}

/** A case of the config's own takes the place of the file's case of that name, so that one can be given a `completed-if`. */
export function parseConfig(file: string): Config {
  const { ownCasesFile, ...config } = readConfig(file);
  if (ownCasesFile === undefined) return config;
  if (!existsSync(ownCasesFile))
    throw new UsageError(`${file} names ${ownCasesFile}, which isn't there. "inroad init --cases" writes it`);
  const { ownCases: filed = [], $schema: _, ...rest } = readSuiteFile(ownCasesFile);
  const [stray] = Object.entries(rest).find(([, value]) => value !== undefined) ?? [];
  if (stray) throw new UsageError(`${ownCasesFile} may have only own-cases. Move its ${kebab(stray)} into ${file}`);
  const { ownCases = [] } = config;
  return {
    ...config,
    ownCases: [...ownCases, ...filed.filter(({ name }) => !ownCases.some((own) => own.name === name))],
  };
}

export const defaultConfigFile = (): string | undefined => DEFAULT_FILES.map(onDisk).find(existsSync);

/** Reads `.env`, and returns the config file's settings. */
export function loadConfig(given: string | undefined): Config {
  loadEnvFile();
  const file = given ?? defaultConfigFile();
  return file === undefined ? {} : parseConfig(file);
}
