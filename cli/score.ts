import type { Command } from 'commander';
import { EXIT } from './exit.js';
import { JUDGES, list } from './flags.js';
import { warn } from './output.js';

export function addScore(program: Command): void {
  program
    .command('score')
    .description("rewrite a run folder's results from its traces")
    .argument('<dir>', 'run folder')
    .option(...JUDGES, list)
    .action(async (dir: string, options: { judges?: string[] }) => {
      const { score, terminalReport } = await import('../index.js');
      const report = await score(dir, { ...options, onWarning: warn });
      process.stdout.write(terminalReport(report));
      process.exitCode = report.summary.inconclusive ? EXIT.inconclusive : EXIT.done;
    });
}
