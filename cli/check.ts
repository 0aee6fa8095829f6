import type { Command } from 'commander';
import { splitFrameworks } from '../frameworks/select.js';
import { EXIT } from './exit.js';
import { number } from './flags.js';
import { print, printJson } from './output.js';
import { terminalHooks } from './progress.js';

type Flags = { config?: string; json?: boolean; diff?: boolean; timeout?: number };

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('check that adapters keep the contract, and measure how their frameworks behave')
    .argument('<frameworks...>', "names, all, an adapter's path, cmd:COMMAND, or one of the config's agents")
    .option('--config <file>', 'where agents and blocked-when are set (default: inroad.yaml, if there is one)')
    .option('--json', 'print the results as JSON')
    .option('--diff', 'also show what each framework changed in the requests, with diffs')
    .option('--timeout <seconds>', 'time limit of one scripted run (default: 30)', number)
    .action(async (names: string[], { config, json, diff = false, timeout }: Flags) => {
      const hooks = terminalHooks('Stopping.');
      const [{ check }, { checkText }] = await Promise.all([
        import('../index.js'),
        import('../reports/formats/check-text.js'),
      ]);
      const { agents, blockedWhen } = (await import('../api/config/load.js')).loadConfig(config);
      try {
        const checks = await check(names.flatMap(splitFrameworks), { timeout, agents, blockedWhen, ...hooks });
        if (json) printJson(checks);
        else print(checkText(checks, diff));
        process.exitCode = checks.every(({ conforms }) => conforms) ? EXIT.done : EXIT.inconclusive;
      } catch (error) {
        if (!hooks.signal.aborted) throw error;
        process.exitCode = EXIT.interrupted;
      }
    });
}
