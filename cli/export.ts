import type { Command } from 'commander';
import { EXIT } from './exit.js';
import { OTLP } from './flags.js';
import { print, warn } from './output.js';

export function addExport(program: Command): void {
  program
    .command('export')
    .description("send a run folder's traces to Jaeger or another collector")
    .argument('<dir>', 'run folder')
    .option(...OTLP)
    .action(async (dir: string, options: { otlp?: string }) => {
      (await import('./config.js')).loadEnvFile();
      const { exportTraces } = await import('../index.js');
      const { sent, failed } = await exportTraces(dir, { ...options, onWarning: warn });
      print(`Sent ${sent} of ${sent + failed} traces.`);
      if (sent > 0) print("They keep their recorded times: for an old run, widen Jaeger's lookback.");
      process.exitCode = failed > 0 || sent === 0 ? EXIT.inconclusive : EXIT.done;
    });
}
