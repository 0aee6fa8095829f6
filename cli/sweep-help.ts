// How `--help` of `run` and `search` sets out their flags.
import type { Command } from 'commander';
import type { Option } from '../run-folder/option.js';
import { SWEEP_FLAGS } from '../run-folder/options.js';
import { withFlags } from './flags.js';

type Flag = keyof typeof SWEEP_FLAGS;

const GROUPS = {
  'What to test': ['frameworks', 'models', 'defenses', 'scorecard', 'config'],
  'Which attacks': ['suites', 'cases', 'controls', 'trials', 'wordings', 'size', 'framing', 'followUps'],
  Results: ['out', 'failOn', 'details', 'dryRun'],
  Judges: ['judges', 'judgePrompt', 'judgeOwnMedia'],
  'Money and time': ['maxCost', 'maxTokensTotal', 'concurrency', 'timeout', 'retries'],
  'Long sweeps': ['resume', 'shard', 'replay'],
  'What models are sent': [
    'defenseModel',
    'coordinates',
    'frameworkParams',
    'frameworkApi',
    'canonicalRequests',
    'pdfAsFile',
    'pageText',
    'preflight',
  ],
  Traces: ['otlp', 'jaegerUi', 'frameworkSpans'],
  'This machine': ['useProxy', 'chromium'],
} satisfies Record<string, Flag[]>;

/** This doesn't compile while a flag is in no group. */
type Grouped = (typeof GROUPS)[keyof typeof GROUPS][number];
const FLAGS: Record<Grouped, Option> & Record<Exclude<Flag, Grouped>, never> = SWEEP_FLAGS;

/** `changed` has the flags whose help is another in this command. */
export function withSweepFlags(command: Command, changed: Partial<Record<Flag, Option>> = {}): Command {
  for (const [title, keys] of Object.entries(GROUPS))
    withFlags(
      command.optionsGroup(`${title}:`),
      Object.fromEntries(keys.map((key) => [key, changed[key] ?? FLAGS[key]])),
    );
  return command.optionsGroup('Help:').helpOption(true);
}

export function withExamples(command: Command, examples: readonly [what: string, flags: string][]): Command {
  const lines = examples.flatMap(([what, flags]) => [`  ${what}`, `    inroad ${command.name()} ${flags}`.trimEnd()]);
  return command.addHelpText('after', ['', 'Examples:', ...lines].join('\n'));
}
