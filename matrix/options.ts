// The options as a program gives them, and their check.
import type { z } from 'zod';
import { UsageError, unknownChoice } from '../base/errors.js';
import { type CaseFilter, defaultSuites, defaultSuitesOfAgents } from '../cases/select.js';
import { takesUrl } from '../frameworks/start/placeholders.js';
import { WORST_CASE } from '../models/names.js';
import type { Option } from '../run-folder/option.js';
import { type KeyThatChanges, keysThatChange, type OptionKey, type Options } from '../run-folder/options.js';
import { SEARCH_KEYS } from '../run-folder/search-settings.js';
import { SETTING_KEYS, schemaOf } from '../run-folder/settings.js';

type Readable<Value> = Value extends string[] ? readonly string[] : Value;
/** Mapping over the rows themselves carries their doc comments to a user's editor. */
type Values<Rows extends Record<string, Option>> = {
  [K in keyof Rows]?: Readable<z.infer<ReturnType<Rows[K]['schema']>>>;
};
export type Given<Key extends OptionKey> = Values<Pick<Options, Key>>;

type FilterKey = Exclude<keyof CaseFilter, 'agents'>;

/** What to run. Each key is a flag of `inroad run`, or a key of its config. */
export interface SweepOptions
  extends Pick<CaseFilter, FilterKey>,
    Given<Exclude<OptionKey, FilterKey | KeyThatChanges<'tries' | 'variants' | 'command'>>> {}

export type SearchFlags = Given<KeyThatChanges<'tries' | 'variants'>>;

const optionsSchema = schemaOf([...SETTING_KEYS, ...SEARCH_KEYS, ...keysThatChange('access')]);

export function resolveSettings(options: SweepOptions): z.infer<typeof optionsSchema> {
  const known = Object.keys(optionsSchema.shape);
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray) throw unknownChoice('option', stray, known);
  const { data, error } = optionsSchema.safeParse(options);
  if (!data) throw new UsageError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  const agents = Object.keys(data.agents ?? {});
  const frameworks = options.frameworks || agents.length === 0 ? data.frameworks : agents;
  if (!frameworks.some((name) => agents.includes(name)))
    return options.suites ? data : { ...data, suites: defaultSuites(data) };
  const chosen = Object.entries(data.agents ?? {}).flatMap(([name, agent]) => (frameworks.includes(name) ? agent : []));
  const [anyBrowses, allHaveShell] = [
    chosen.some(takesUrl),
    chosen.every(({ preset, shellTool }) => preset ?? shellTool),
  ];
  return {
    ...data,
    frameworks,
    ...(!options.suites && { suites: defaultSuitesOfAgents(data, { anyBrowses, allHaveShell }) }),
    // The reference models know only the mock tools.
    ...(!options.models && { models: [WORST_CASE] }),
  };
}
