import type { Command } from 'commander';
import { OPTIONS } from '../run-folder/options.js';
import { EXIT } from './exit.js';
import { withFlags } from './flags.js';
import { print, tell, warn } from './output.js';

export function addExport(program: Command): void {
  const command = program.command('export').description("send a run folder's traces to Jaeger or another collector");
  withFlags(command, { otlp: OPTIONS.otlp, useProxy: OPTIONS.useProxy })
    .argument('<dir>', 'run folder')
    .option('--jaeger <file>', "write a file that Jaeger's UI takes as an upload")
    .action(async (dir: string, options: { otlp?: string; jaeger?: string; useProxy?: boolean }) => {
      (await import('../api/config/env-file.js')).loadEnvFile();
      const { exportTraces } = await import('../index.js');
      const { sent, failed, written } = await exportTraces(dir, { ...options, onWarning: warn, onNotice: tell });
      if (written !== undefined)
        print(`Wrote ${written} traces to ${options.jaeger}. In Jaeger, open it under Search, then Upload.`);
      if (written === undefined || options.otlp) print(`Sent ${sent} of ${sent + failed} traces.`);
      if (sent > 0) print("They keep their recorded times: for an old run, widen Jaeger's lookback.");
      process.exitCode = failed > 0 || (written ?? sent) === 0 ? EXIT.inconclusive : EXIT.done;
    });
}
