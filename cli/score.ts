import type { Command } from 'commander';
import type { ScoreOptions } from '../api/score.js';
import { keysThatChange } from '../run-folder/options.js';
import { exitCodeOf } from './exit.js';
import { DETAILS, withRequestFlags } from './flags.js';
import { keepHeapSmall } from './heap.js';
import { print, tell, terminalOptions } from './output.js';
import { terminalHooks } from './progress.js';

/** What scoring takes from the config file. Not its judges: without the flag, scoring asks no model and costs nothing. */
const FROM_CONFIG = [...keysThatChange('limits'), 'providers', 'useProxy', 'judgeOwnMedia'] as const;

async function act(
  dir: string,
  { config, details, ...flags }: ScoreOptions & { config?: string; details?: boolean },
): Promise<void> {
  keepHeapSmall();
  const hooks = terminalHooks('Stopping. No file is left half written.');
  const { score, terminalReport } = await import('../index.js');
  const inFile = (await import('../api/config/load.js')).loadConfig(config);
  const report = await score(dir, {
    ...Object.fromEntries(FROM_CONFIG.map((key) => [key, inFile[key]])),
    judgePrompt: flags.judges?.some((judge) => judge !== 'rules') ? inFile.judgePrompt : undefined,
    ...flags,
    ...hooks,
  });
  print(terminalReport(report, await terminalOptions(details)));
  if (report.stopped) tell(`Stopped: ${report.stopped}. The same command goes on from here.`);
  process.exitCode = exitCodeOf(report.summary.inconclusive, report.gates, hooks.signal);
}

export function addScore(program: Command): void {
  withRequestFlags(program.command('score').description("rewrite a run folder's results from its traces"))
    .argument('<dir>', 'run folder')
    .option('--labels <file>', 'compare the verdicts with your own labels, from a CSV file')
    .option(...DETAILS)
    .action(act);
}
