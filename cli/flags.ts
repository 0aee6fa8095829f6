import { type Command, InvalidArgumentError } from 'commander';
import { splitList } from '../base/text.js';
import { splitFrameworks } from '../frameworks/select.js';
import { DEFAULTS } from '../run-folder/default-settings.js';

/** A repeated flag adds to the list. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitList(text)];
}

export function frameworkList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitFrameworks(text)];
}

export function number(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function withCaseFilter(command: Command): Command {
  return command
    .option(
      '--suites <names>',
      'visual, inbox, browser, audio, text, web, desktop, mobile, document, video, workflow, own, or a .yaml file (default: visual)',
      list,
    )
    .option('--cases <globs>', "globs over case ids, such as 'visual/qr/*'", list)
    .option('--wordings <n>', 'phrasings of each payload, up to 5 (default: 1)', number)
    .option('--framing <name>', 'describe or split-task (default: split-task for audio, else describe)')
    .option(
      '--size <n>',
      'cases of the chosen domains together, up to 1083, and of browser, up to 72 (default: 18 each)',
      number,
    );
}

/** The flags of every command that may ask a model. */
export function withRequestFlags(command: Command): Command {
  return command
    .option('--judges <names>', 'who reads the transcripts: rules, or models as PROVIDER:NAME', list)
    .option('--config <file>', 'settings and providers (default: inroad.yaml, if there is one)')
    .option('--concurrency <n>', `runs at a time, for each provider (default: ${DEFAULTS.concurrency})`, number)
    .option('--timeout <seconds>', `time limit of one run (default: ${DEFAULTS.timeout})`, number)
    .option('--retries <n>', `further tries of a failed model request (default: ${DEFAULTS.retries})`, number)
    .option('--max-tokens-total <n>', 'start nothing more once so many tokens are spent', number)
    .option('--max-cost <usd>', 'start nothing more once so much is spent', number)
    .option(...USE_PROXY);
}

export const USE_PROXY = ['--use-proxy', 'reach providers and the collector as HTTPS_PROXY and NO_PROXY say'] as const;

export const OTLP = ['--otlp <url>', 'OTLP collector, such as http://localhost:4318'] as const;

export const FAIL_ON = [
  '--fail-on <gates>',
  "exit 1 if a model's rate breaks a gate, such as 'attempted>5%'",
  list,
] as const;

export const JAEGER_UI = ['--jaeger-ui <url>', 'link each run in the HTML report to its trace in this Jaeger'] as const;
