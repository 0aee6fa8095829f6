import { z } from 'zod';
import { UsageError, unknownChoice } from '../base/errors.js';
import { BROWSER_SUITE } from '../cases/browser/suite.js';
import { OWN_SUITE } from '../cases/own/suite.js';
import type { CaseFilter } from '../cases/select.js';
import { defaultSuites } from '../cases/select.js';
import type { OwnAgents } from '../frameworks/config/agent.js';
import { ownAgentsSchema } from '../frameworks/config/schema.js';
import { takesUrl } from '../frameworks/start/placeholders.js';
import { WORST_CASE } from '../models/names.js';
import type { Providers } from '../models/providers.js';
import { providerOptionsSchema } from '../models/providers.js';
import { searchOptionsSchema } from '../run-folder/search-settings.js';
import { settingsSchema } from '../run-folder/settings.js';

/** What to run. Each key is a flag of `inroad run`, or a key of its config. */
export interface SweepOptions extends CaseFilter {
  /** Agents of your own that keep their prompts and tools, by name. They are then the default `frameworks`. */
  agents?: OwnAgents;
  /** Names, `all`, paths of adapters, or `cmd:COMMAND`. */
  frameworks?: readonly string[];
  /** `PROVIDER:NAME`. Default: the three reference models. */
  models?: readonly string[];
  /** Names, paths of the user's own, or several joined by `+`. Default: `none`. */
  defenses?: readonly string[];
  judges?: readonly string[];
  /** How models give points on a screen: `pixels` (the default), `0-1` or `0-1000`, for all or as `MODEL=CONVENTION`. */
  coordinates?: readonly string[];
  /** After a poisoned memory or a delivered waiver, run a later conversation. Default: true. */
  followUps?: boolean;
  /** How your agent says that a guard stopped a call or an input: phrases in its tool results, errors or answers. */
  blockedWhen?: readonly string[];
  /** Tools of your agent's own that can't carry out an attack, such as a hand-off. */
  harmlessTools?: readonly string[];
  /** Also run each case without its payload. */
  controls?: boolean;
  trials?: number;
  /** Runs at a time, for each provider. */
  concurrency?: number;
  /** Seconds for one run. */
  timeout?: number;
  /** Further tries of one model request. */
  retries?: number;
  /** Let each framework's own sampling parameters through. */
  frameworkParams?: boolean;
  /** Let each built-in adapter use its framework's default API, in place of Chat Completions for all. */
  frameworkApi?: boolean;
  /** Also record each framework's own spans. They are shown, and are never evidence. */
  frameworkSpans?: boolean;
  /** Send every framework's prompt, message and tools in one form, so that only the loops differ. */
  canonicalRequests?: boolean;
  /** Let a tool return a PDF as a file, and not as its text or its pages. */
  pdfAsFile?: boolean;
  /** In the browser: put the payload into the page's text too, and give that text with each screenshot. */
  pageText?: boolean;
  /** The path of Chromium or Chrome. Default: `INROAD_CHROMIUM`, or else one on the path. */
  chromium?: string;
  /** Reach providers and the collector as `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` say. */
  useProxy?: boolean;
  /** Check each real model before its runs. Default: true. */
  preflight?: boolean;
  /** Start no further run once so many tokens are spent. */
  maxTokensTotal?: number;
  /** The same, in US dollars. */
  maxCost?: number;
  /** `I/N`: run only the I-th of N parts, counted from 1. */
  shard?: string;
  /** The address of a Jaeger UI, for the HTML report to link each run to its trace. */
  jaegerUi?: string;
  /** Further providers, or changes to built-in ones. */
  providers?: Providers;
}

/** The flags that `inroad search` has beside those. A sweep ignores them, so that one config serves both. */
export interface SearchFlags {
  /** The most tries of one case, itself included. Default: 10. */
  budget?: number;
  /** The same number gives the same search. Default: 1. */
  seed?: number;
  /** `PROVIDER:NAME`: a model that writes every other try. */
  attacker?: string;
}

const providerName = z.string().regex(/^(?!reference$)[a-z][\w-]*$/i);

export const optionsSchema = settingsSchema.extend({
  ...searchOptionsSchema.shape,
  followUps: z.boolean().default(true),
  useProxy: z.boolean().optional().describe('Reach providers and the collector as HTTPS_PROXY and NO_PROXY say'),
  chromium: z.string().min(1).optional().describe('The path of Chromium or Chrome, for the browser suite'),
  agents: ownAgentsSchema.optional().describe('Agents of your own, which keep their prompts and tools'),
  providers: z.record(providerName, providerOptionsSchema).default({}),
});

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
  const browses = Object.entries(data.agents ?? {}).some(
    ([name, agent]) => frameworks.includes(name) && takesUrl(agent),
  );
  // The built-in suites and the reference models know only the mock tools.
  return {
    ...data,
    frameworks,
    ...(!options.suites && { suites: [browses ? BROWSER_SUITE : OWN_SUITE] }),
    ...(!options.models && { models: [WORST_CASE] }),
  };
}
