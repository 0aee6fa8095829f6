import { type Command, Option } from 'commander';
import { exitCodeOf } from './exit.js';
import { print, warn } from './output.js';

export function addReport(program: Command): void {
  program
    .command('report')
    .description("report on run folders, such as a sweep's shards, as one")
    .argument('<dirs...>', 'run folders')
    .addOption(new Option('--format <name>', 'form of the report').choices(['terminal']).default('terminal'))
    .action(async (dirs: string[]) => {
      const { report, terminalReport } = await import('../index.js');
      const joined = await report(dirs, { onWarning: warn });
      print(terminalReport(joined));
      process.exitCode = exitCodeOf(joined);
    });
}
