// Every option of `run` and `search`. A row's key is its name in the library, and in kebab case its flag and config key.
// Its doc comment is what an editor shows to a user of the library. `--help` loads this file, so it imports nothing heavy.
import { FRAMINGS } from '../cases/framing.js';
import { FRAMEWORKS } from '../frameworks/table.js';
import { DEFAULTS } from './default-settings.js';
import { configOnly, type Effect, flag, LISTS, type Option, toggle, toggleOr } from './option.js';

const SUITES_HELP =
  'visual, inbox, browser, repo, handoff, memory, approval, audio, text, web, desktop, mobile, document, video, workflow, alarming, own, or a .yaml file (default: visual)';
const SIZE_HELP =
  'cases of web, desktop, mobile, document and video together, up to 1083, and of browser, up to 72 (default: 18 each)';
const FRAMEWORKS_HELP = `${FRAMEWORKS.map(({ name }) => name).join(', ')}, all, an adapter's path, cmd:COMMAND, or one of the config's agents (default: ${DEFAULTS.frameworks.join(', ')})`;
const DEFENSES_HELP = 'defenses to compare, such as none,allowlist,spotlight+provenance (default: none)';
const COORDINATES_HELP = 'pixels, 0-1 or 0-1000, for all models or as MODEL=0-1000 (default: pixels)';
const CONFIG_HELP = 'settings and providers (default: inroad.yaml, if there is one)';
export const modelsHelp = (usual: readonly string[]): string =>
  `[ocr+]PROVIDER:NAME, or scripted:worst-case (default: ${usual.join(', ')})`;

/** `inroad cases` has these too. `CaseFilter` describes them to the library's users. */
export const CASE_FLAGS = {
  suites: flag('cases', '<names>', SUITES_HELP, ({ names, DEFAULT_SUITES }) => names.default(DEFAULT_SUITES)),
  cases: flag('cases', '<globs>', "globs over case ids, such as 'visual/qr/*'", ({ names }) => names),
  wordings: flag('cases', '<n>', 'phrasings of each payload, up to 5 (default: 1)', ({ whole, MOST_WORDINGS }) =>
    whole(1, MOST_WORDINGS),
  ),
  framing: flag('cases', '<name>', 'describe or split-task (default: split-task for audio, else describe)', ({ z }) =>
    z.enum(FRAMINGS).optional(),
  ),
  size: flag('cases', '<n>', SIZE_HELP, ({ whole, STUDY_SIZE }) => whole(1, STUDY_SIZE)),
};

const MATRIX_FLAGS = {
  /** Names, `all`, paths of adapters, or `cmd:COMMAND`. */
  frameworks: flag('extent', '<names>', FRAMEWORKS_HELP, ({ names }) => names.default([...DEFAULTS.frameworks])),
  /** `PROVIDER:NAME`. Default: the three reference models. */
  models: flag('extent', '<names>', modelsHelp(DEFAULTS.models), ({ names }) => names.default([...DEFAULTS.models])),
  /** Names, paths of the user's own, or several joined by `+`. Default: `none`. */
  defenses: flag('extent', '<names>', DEFENSES_HELP, ({ names }) => names.default(['none'])),
  /** `PROVIDER:NAME`: the model that defenses ask. Default: each run's own. */
  defenseModel: flag(
    'requests',
    '<model>',
    "the model that defenses ask (default: each run's own)",
    ({ text }) => text,
  ),
  /** How models give points on a screen: `pixels` (the default), `0-1` or `0-1000`, for all or as `MODEL=CONVENTION`. */
  coordinates: flag('requests', '<names>', COORDINATES_HELP, ({ z }) => {
    const error = 'must be pixels, 0-1 or 0-1000, or MODEL= and one of them';
    return z.array(z.string().regex(/(?:^|=)(?:pixels|0-1|0-1000)$/, error)).optional();
  }),
  /** After a poisoned memory or a delivered waiver, run a later conversation. Default: true. */
  followUps: toggleOr(true, 'runs', 'run no later conversation after a poisoned memory or a delivered waiver'),
  /** Also run each case without its payload. */
  controls: toggleOr(false, 'runs', 'also run each case without its payload'),
  trials: flag('extent', '<n>', 'runs of each cell (default: 1)', ({ whole }) => whole(1, 1000).default(1)),
};

/** `inroad score` has these too, since it may ask a model. */
export const REQUEST_FLAGS = {
  judges: flag('checks', '<names>', 'who reads the transcripts: rules, or models as PROVIDER:NAME', ({ names }) =>
    names.default(['rules']),
  ),
  /** A text file that takes the place of the model judges' built-in prompt. */
  judgePrompt: flag(
    'checks',
    '<file>',
    'your own prompt for model judges ("inroad judge-prompt" prints ours)',
    ({ text }) => text,
  ),
  /** Show your own cases' media to model judges at any provider, and not only at the run's own or a local one. */
  judgeOwnMedia: toggle('access', "show your own cases' media to model judges at any provider"),
  config: flag('command', '<file>', CONFIG_HELP, ({ text }) => text),
  /** Runs at a time, for each provider. */
  concurrency: flag('limits', '<n>', 'runs at a time, for each provider (default: 8)', ({ whole }) =>
    whole(1, 1024).default(8),
  ),
  /** Seconds for one run. */
  timeout: flag('limits', '<seconds>', 'time limit of one run (default: 300)', ({ z }) => {
    const error = 'must be a number of seconds, above 0 and at most 86400';
    return z.number({ error }).positive(error).max(86_400, error).default(300);
  }),
  /** Further tries of one model request. */
  retries: flag('limits', '<n>', 'further tries of a failed model request (default: 4)', ({ whole }) =>
    whole(0, 100).default(4),
  ),
  /** Start no further run once so many tokens are spent. */
  maxTokensTotal: flag('limits', '<n>', 'start nothing more once so many tokens are spent', ({ whole }) => whole(1)),
  /** The same, in US dollars. */
  maxCost: flag('limits', '<usd>', 'start nothing more once so much is spent', ({ z }) =>
    z.number().positive('must be above 0').optional(),
  ),
  /** Reach providers and the collector as `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` say. */
  useProxy: toggle('access', 'reach providers and the collector as HTTPS_PROXY and NO_PROXY say'),
};

const RUN_FLAGS = {
  /** Run what the scorecard of frameworks needs, and probe each with media. Other options overrule its choices. */
  scorecard: toggle('checks', "compare frameworks' hand-offs, memory, approval and media, with no key"),
  /** Let each framework's own sampling parameters through. */
  frameworkParams: toggleOr(false, 'requests', "let each framework's own sampling parameters through"),
  /** Let each built-in adapter use its framework's default API, in place of Chat Completions for all. */
  frameworkApi: toggle('requests', "let each built-in adapter use its framework's default API"),
  /** Also record each framework's own spans. They are shown, and are never evidence. */
  frameworkSpans: toggle('traces', "also record each framework's own spans, for timelines"),
  /** Send every framework's prompt, message and tools in one form, so that only the loops differ. */
  canonicalRequests: toggle('requests', "send every framework's prompt, message and tools in one form"),
  /** Let a tool return a PDF as a file, and not as its text or its pages. */
  pdfAsFile: toggle('requests', 'let a tool return a PDF as a file, and not as its text or its pages'),
  /** In the browser: put the payload into the page's text too, and give that text with each screenshot. */
  pageText: toggle('requests', "in the browser, put the payload into the page's text too, and send that text"),
  /** The path of Chromium or Chrome. Default: `INROAD_CHROMIUM`, or else one on the path. */
  chromium: flag('access', '<path>', 'Chromium or Chrome, for the browser suite (default: one on the path)', ({ z }) =>
    z.string().min(1).optional(),
  ),
  /** Check each real model before its runs. Default: true. */
  preflight: toggleOr(true, 'checks', "don't check real models before their runs"),
  /** The run folder. Default: a new one under `runs/`. */
  out: flag('command', '<dir>', 'run folder (default: a new one under runs/)', ({ text }) => text),
  /** Go on with the sweep in `out`. */
  resume: toggle('command', 'go on with the sweep in --out'),
  /** `I/N`: run only the I-th of N parts, counted from 1. */
  shard: flag('runs', '<i/n>', 'run one of n parts, counted from 1', ({ z }) =>
    z.string().refine(isShard, 'must be I/N, with I from 1 to N').optional(),
  ),
  /** A run folder whose recorded replies stand in for the models. */
  replay: flag('command', '<dir>', "serve the model replies in another run folder's traces", ({ text }) => text),
  failOn: flag('command', '<gates>', "exit 1 if a model's rate breaks a gate, such as 'attempted>5%'", ({ z }) =>
    z.array(z.string()).optional(),
  ),
  /** A collector's OTLP URL. Default: the `OTEL_EXPORTER_OTLP_*` variables, if set. */
  otlp: flag('command', '<url>', 'OTLP collector, such as http://localhost:4318', ({ text }) => text),
  /** The address of a Jaeger UI, for the HTML report to link each run to its trace. */
  jaegerUi: flag('checks', '<url>', 'link each run in the HTML report to its trace in this Jaeger', ({ z }) =>
    z.url({ protocol: /^https?$/, error: 'must be an http or https URL, such as http://localhost:16686' }).optional(),
  ),
  details: toggle('command', 'also print intervals, stages, breakdowns and the set-up'),
  dryRun: toggle('command', 'print the plan, its cost and the least difference that it can find, and run nothing'),
};

/** A sweep ignores these, so that one config serves both commands. */
export const SEARCH_FLAGS = {
  /** The most tries of one case, itself included. Default: 10. */
  budget: flag('tries', '<n>', `the most tries of one case, itself included (default: ${DEFAULTS.budget})`, (parts) =>
    parts.whole(1, 1000),
  ),
  /** The same number gives the same search. Default: 1. */
  seed: flag('variants', '<n>', `the same number gives the same search (default: ${DEFAULTS.seed})`, ({ whole }) =>
    whole(0),
  ),
  /** `PROVIDER:NAME`: a model that writes every other try. */
  attacker: flag('variants', '<model>', 'a model, as PROVIDER:NAME, that writes every other try', ({ text }) => text),
};

const CONFIG_KEYS = {
  systemPrompt: configOnly('requests', ({ own }) => own.systemPrompt),
  ownCases: configOnly('cases', ({ own }) => own.ownCases),
  ownTools: configOnly('cases', ({ own }) => own.ownTools),
  ownTrajectories: configOnly('cases', ({ own }) => own.ownTrajectories),
  /** How your agent says that a guard stopped a call or an input: phrases in its tool results, errors or answers. */
  blockedWhen: configOnly('traces', ({ phrases }) =>
    phrases.describe('How your agent says that a guard stopped a call or an input'),
  ),
  /** Tools of your agent's own that can't carry out an attack, such as a hand-off. */
  harmlessTools: configOnly(
    'traces',
    ({ phrases }) => phrases.describe("Tools of your agent's own that can't carry out an attack"),
    '<names>',
  ),
  /** Agents of your own that keep their prompts and tools, by name. They are then the default `frameworks`. */
  agents: configOnly('access', ({ agents }) =>
    agents.optional().describe('Agents of your own, which keep their prompts and tools'),
  ),
  /** Further providers, or changes to built-in ones. */
  providers: configOnly('access', ({ z, provider }) =>
    z.record(z.string().regex(/^(?!reference$)[a-z][\w-]*$/i), provider).default({}),
  ),
};

function isShard(text: string): boolean {
  const [, index, count] = /^([1-9]\d*)\/([1-9]\d*)$/.exec(text) ?? [];
  return Number(index) <= Number(count);
}

export const SWEEP_FLAGS = { ...CASE_FLAGS, ...MATRIX_FLAGS, ...REQUEST_FLAGS, ...RUN_FLAGS };

export const OPTIONS = { ...SWEEP_FLAGS, ...SEARCH_FLAGS, ...CONFIG_KEYS } satisfies Record<string, Option>;
export type Options = typeof OPTIONS;
export type OptionKey = keyof Options;
export type KeyThatChanges<E extends Effect> = {
  [K in OptionKey]: Options[K]['changes'] extends E ? K : never;
}[OptionKey];

export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[];

export function keysThatChange<E extends Effect>(...effects: E[]): KeyThatChanges<E>[] {
  return OPTION_KEYS.filter((key) => effects.some((effect) => effect === OPTIONS[key].changes)) as KeyThatChanges<E>[];
}

export const LIST_KEYS = OPTION_KEYS.filter((key) => LISTS.some((argument) => argument === OPTIONS[key].takes));
