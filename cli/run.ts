import type { Command } from 'commander';
import { FRAMEWORKS } from '../frameworks/table.js';
import type { RunOptions } from '../index.js';
import { DEFAULTS } from '../matrix/defaults.js';
import { EXIT } from './exit.js';
import { JUDGES, list, number, OTLP, withCaseFilter } from './flags.js';
import { print, tell, warn } from './output.js';
import { showProgress } from './progress.js';

async function showPlan({ out: _out, otlp: _otlp, ...what }: RunOptions): Promise<number> {
  const { cells } = (await import('../index.js')).dryRun(what);
  const values = (key: 'case' | 'framework' | 'model' | 'trial'): unknown[] => [
    ...new Set(cells.map((cell) => cell[key])),
  ];
  print(`${cells.length} runs planned, none started`);
  print(`  cases       ${values('case').length}${what.controls ? ', each with a control' : ''}`);
  print(`  frameworks  ${values('framework').join(', ')}`);
  print(`  models      ${values('model').join(', ')}`);
  print(`  trials      ${values('trial').length}`);
  return EXIT.done;
}

async function sweep(options: RunOptions): Promise<number> {
  const { run, terminalReport } = await import('../index.js');
  const stop = new AbortController();
  // Not `once`: npm passes the terminal's Ctrl-C on, so one key press can arrive twice.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (!stop.signal.aborted) tell('Stopping. Runs under way are kept as far as they got.');
      stop.abort();
    });
  }
  const report = await run({ ...options, signal: stop.signal, onProgress: showProgress(), onWarning: warn });
  if (process.stderr.isTTY) tell('');
  process.stdout.write(terminalReport(report));
  if (stop.signal.aborted) return EXIT.interrupted;
  return report.summary.inconclusive ? EXIT.inconclusive : EXIT.done;
}

export function addRun(program: Command): void {
  const frameworks = FRAMEWORKS.map(({ name }) => name).join(', ');
  withCaseFilter(program.command('run').description('run the cases through frameworks and models, and score them'))
    .option('--frameworks <names>', `${frameworks}, or all (default: ${DEFAULTS.frameworks.join(',')})`, list)
    .option('--models <names>', `openai:NAME, or a reference model (default: ${DEFAULTS.models.join(',')})`, list)
    .option(...JUDGES, list)
    .option('--controls', 'also run each case without its payload')
    .option('--trials <n>', `runs of each cell (default: ${DEFAULTS.trials})`, number)
    .option('--concurrency <n>', `runs at a time (default: ${DEFAULTS.concurrency})`, number)
    .option('--timeout <seconds>', `time limit of one run (default: ${DEFAULTS.timeout})`, number)
    .option('--retries <n>', `further tries of a failed model request (default: ${DEFAULTS.retries})`, number)
    .option('--framework-params', "let each framework's own sampling parameters through")
    .option('--out <dir>', 'run folder (default: a new one under runs/)')
    .option(...OTLP)
    .option('--dry-run', 'print the plan, and run nothing')
    .action(async ({ dryRun, ...options }: RunOptions & { dryRun?: boolean }) => {
      process.exitCode = await (dryRun ? showPlan(options) : sweep(options));
    });
}
