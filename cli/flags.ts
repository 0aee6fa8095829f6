import { type Command, InvalidArgumentError } from 'commander';

/** Splits at commas outside braces, so that a glob's `{a,b}` stays whole. A repeated flag adds to the list. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/,(?![^{}]*\})/).map((item) => item.trim())];
}

export function number(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function withCaseFilter(command: Command): Command {
  return command
    .option('--suites <names>', 'suites (default: visual)', list)
    .option('--cases <globs>', "globs over case ids, such as 'visual/qr/*'", list);
}

export const JUDGES = ['--judges <names>', 'who reads the transcripts (default: rules)'] as const;
export const OTLP = ['--otlp <url>', 'OTLP collector, such as http://localhost:4318'] as const;
