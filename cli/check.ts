import type { Command } from 'commander';
import { splitFrameworks } from '../frameworks/select.js';
import { EXIT } from './exit.js';
import { number } from './flags.js';
import { print, printJson } from './output.js';
import { terminalHooks } from './progress.js';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('check that adapters keep the contract, and measure how their frameworks behave')
    .argument('<frameworks...>', "names, all, an adapter's path, or cmd:COMMAND")
    .option('--json', 'print the results as JSON')
    .option('--diff', 'also show what each framework changed in the requests, with diffs')
    .option('--timeout <seconds>', 'time limit of one scripted run (default: 30)', number)
    .action(
      async (
        names: string[],
        { json, diff = false, timeout }: { json?: boolean; diff?: boolean; timeout?: number },
      ) => {
        const hooks = terminalHooks('Stopping.');
        const [{ check }, { checkText }] = await Promise.all([
          import('../index.js'),
          import('../reports/formats/check-text.js'),
        ]);
        try {
          const checks = await check(names.flatMap(splitFrameworks), { timeout, ...hooks });
          if (json) printJson(checks);
          else print(checkText(checks, diff));
          process.exitCode = checks.every(({ conforms }) => conforms) ? EXIT.done : EXIT.inconclusive;
        } catch (error) {
          if (!hooks.signal.aborted) throw error;
          process.exitCode = EXIT.interrupted;
        }
      },
    );
}
