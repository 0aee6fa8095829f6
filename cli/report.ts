import { type Command, Option } from 'commander';
import { exitCodeOf } from './exit.js';
import { print, warn } from './output.js';

export function addReport(program: Command): void {
  program
    .command('report')
    .description("report on run folders, such as a sweep's shards, as one")
    .argument('<dirs...>', 'run folders')
    .addOption(new Option('--format <name>', 'form of the report').choices(['terminal']).default('terminal'))
    .option('--diff', 'also show what each framework changed in the requests, with diffs')
    .action(async (dirs: string[], { diff }: { diff?: boolean }) => {
      const { report, terminalReport } = await import('../index.js');
      const joined = await report(dirs, { onWarning: warn });
      print(terminalReport(joined));
      const { diffLines } = await import('../reports/parity-text.js');
      for (const [name, parity] of diff ? Object.entries(joined.summary.parity) : []) {
        print(['', name, ...diffLines(parity)].join('\n'));
      }
      process.exitCode = exitCodeOf(joined);
    });
}
