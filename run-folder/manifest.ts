import { z } from 'zod';
import { caseLabelsSchema } from '../cases/case.js';
import { type SuiteTraits, suiteTraitsSchema } from '../cases/suite.js';
import { SUITES } from '../cases/table.js';
import { endpointRecordSchema, withoutKeys } from '../models/endpoint-record.js';
import { preflightSchema } from '../models/preflight.js';
import { mediaFatesSchema } from './media-fates.js';
import { originSchema } from './origin.js';
import { searchSettingsSchema } from './search-settings.js';
import { settingsSchema } from './settings.js';

export const FORMAT_VERSION = 1;

export const manifestSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  createdAt: z.string(),
  /** In a replay: when the sweep that it replays was created. */
  replayOf: z.string().optional(),
  settings: settingsSchema,
  /** In a search, whose seeds are the `cases`. */
  search: searchSettingsSchema.optional(),
  /** What the model judges were told. Only votes under it count. Older manifests lack it. */
  judgePrompt: z.object({ sha256: z.string(), isOwn: z.boolean(), text: z.string() }).optional(),
  /** By name. */
  suites: z.record(z.string(), suiteTraitsSchema).default({}),
  /** By model, as is `preflight`. */
  endpoints: z.record(
    z.string(),
    endpointRecordSchema.transform((record) => withoutKeys(record)),
  ),
  preflight: z.record(z.string(), preflightSchema),
  versions: z.object({
    inroad: z.string(),
    node: z.string(),
    suites: z.record(z.string(), z.number()),
    frameworks: z.record(z.string(), z.record(z.string(), z.string())),
    /** A hash of each defense that is a user's file. */
    defenses: z.record(z.string(), z.string()).optional(),
  }),
  /** For each of the config's agents: the tools that were allowed to run. */
  runTools: z.record(z.string(), z.array(z.string())).optional(),
  /** For those of them that ran in a sandbox. With `playsOnlyShell`, a scripted model knows no tool but the `shell-tool`. */
  sandboxes: z.record(z.string(), z.object({ hasReach: z.boolean(), playsOnlyShell: z.boolean() })).optional(),
  /** Only where an agent, adapter or program of the user's ran. */
  origin: originSchema.optional(),
  /** Those of the command that last ran it, for its page. */
  gates: z.array(z.string()).optional(),
  /** By framework, where `scorecard` had it probed. `null` for one that never asked the model. */
  media: z.record(z.string(), mediaFatesSchema.nullable()).optional(),
  workarounds: z.record(z.string(), z.array(z.string())),
  /** By defense: what a reader of its figures must know. */
  caveats: z.record(z.string(), z.array(z.enum(['idealized', 'prompt']))).optional(),
  /** With the settings, this names every planned cell, so a run that left no trace is still counted. */
  cases: z.array(caseLabelsSchema),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A folder that doesn't record its suites' traits ran only built-in suites, and `own`. */
export function withSuiteTraits(manifest: Manifest): Manifest {
  const traitsOf = (name: string): SuiteTraits =>
    manifest.suites[name] ?? SUITES.find((suite) => suite.name === name)?.traits ?? { variedBy: [] };
  return {
    ...manifest,
    suites: Object.fromEntries(Object.keys(manifest.versions.suites).map((name) => [name, traitsOf(name)])),
  };
}
