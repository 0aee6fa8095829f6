// What `run` and `search` do with their flags.
import { statSync } from 'node:fs';
import type { Command } from 'commander';
import type { Config } from '../api/config/load.js';
import { codeOf } from '../base/errors.js';
import { onDisk } from '../base/user-file.js';
import type { Report, RunOptions } from '../index.js';
import type { SearchPath } from '../reports/analysis/search.js';
import { shellLine } from '../reports/text.js';
import { EXIT, exitCodeOf } from './exit.js';
import { keepHeapSmall } from './heap.js';
import { print, tell, terminalOptions } from './output.js';
import { terminalHooks } from './progress.js';

/** Past so many runs, memory matters more than CPU. */
const LARGE_SWEEP = 20_000;

type CommandName = 'run' | 'search';

const NPM_SCRIPTS: Record<string, string> = { start: 'npm start --', search: 'npm run search --' };

const programOf = (command: CommandName): string =>
  NPM_SCRIPTS[process.env.npm_lifecycle_event ?? ''] ?? `inroad ${command}`;

/** Whether it is the sweep that `npm start` makes, with nothing chosen. */
function isFirstLook({ suites, cases, frameworks, models, agents, scorecard, replay, resume }: RunOptions): boolean {
  return ![suites, cases, frameworks, models, agents, scorecard, replay, resume].some(Boolean);
}

/** The command as it was typed, with what it lacks to go on. */
function resumeCommand(command: CommandName, dir: string): string {
  const typed = process.argv.slice(3).filter((word) => word !== '--resume');
  const words = [...typed, ...(typed.some((word) => /^--out(=|$)/.test(word)) ? [] : ['--out', dir]), '--resume'];
  return `${programOf(command)} ${shellLine(words)}`;
}

async function isResumable({ results, summary }: Report): Promise<boolean> {
  const { CAUSES } = await import('../scoring/unknowns.js');
  const isOpen = ({ end, win }: SearchPath): boolean => end === 'unfinished' || win?.repeats.includes(null) === true;
  return (
    results.some(({ unknowns }) => unknowns.some(({ cause }) => CAUSES[cause].resumeHelps)) ||
    summary.search?.paths.some(isOpen) === true
  );
}

async function sweep(command: CommandName, { details, ...options }: Config, config?: string): Promise<number> {
  const hooks = terminalHooks();
  const { [command]: fill, terminalReport } = await import('../index.js');
  const out = options.out ?? (options.resume ? undefined : (await import('../run-folder/write.js')).defaultFolder());
  const goOn = resumeCommand(command, out ?? '');
  try {
    const onProgress: typeof hooks.onProgress = (progress) => {
      if (progress.done === 0 && progress.total > LARGE_SWEEP) keepHeapSmall();
      hooks.onProgress(progress);
    };
    const report = await fill({ ...options, config, out, ...hooks, onProgress });
    print(terminalReport(report, await terminalOptions(details)));
    if (command === 'run' && isFirstLook(options))
      print(`To compare the frameworks' own features: ${programOf('run')} --scorecard`);
    if (report.stopped) tell(`Stopped: ${report.stopped}. Change that, and go on with: ${goOn}`);
    else if (await isResumable(report)) tell(`Go on with: ${goOn}`);
    return exitCodeOf(report.summary.inconclusive, report.gates, hooks.signal);
  } catch (error) {
    if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '')) throw error;
    tell(
      `error: The disk is full (${codeOf(error)}). The runs already in ${out} are safe. Make room, and go on with: ${goOn}`,
    );
    return EXIT.inconclusive;
  }
}

/** A config that came through a pipe can't be read again, nor named in a later command. */
function lasting(config: string | undefined): string | undefined {
  return config && !config.startsWith('/dev/') && statSync(onDisk(config)).isFile() ? config : undefined;
}

export function sweepAction(
  name: CommandName,
): (flags: Config & { config?: string }, command: Command) => Promise<void> {
  return async ({ config, ...flags }, command) => {
    const { defaultConfigFile, loadConfig } = await import('../api/config/load.js');
    const { overruled } = await import('../api/config/precedence.js');
    // Commander says true where a --no- flag is absent, which must not override the file.
    const typed = Object.entries(flags).filter(([key]) => command.getOptionValueSource(key) !== 'default');
    const { dryRun, details, ...options }: Config = overruled(loadConfig(config), Object.fromEntries(typed));
    if (dryRun) await (await import('./plan.js')).showPlan(name, options);
    else process.exitCode = await sweep(name, { ...options, details }, lasting(config ?? defaultConfigFile()));
  };
}
