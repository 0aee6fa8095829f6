import type { Command } from 'commander';
import type { Config } from '../api/config/load.js';
import { codeOf } from '../base/errors.js';
import { FRAMEWORKS } from '../frameworks/table.js';
import type { RunOptions } from '../index.js';
import { plural, shellLine } from '../reports/text.js';
import { DEFAULTS } from '../run-folder/default-settings.js';
import { EXIT, exitCodeOf } from './exit.js';
import { FAIL_ON, frameworkList, JAEGER_UI, list, number, OTLP, withCaseFilter, withRequestFlags } from './flags.js';
import { print, tell } from './output.js';
import { terminalHooks } from './progress.js';

async function showPlan({ otlp: _, failOn, ...what }: RunOptions): Promise<number> {
  (await import('../reports/analysis/gates.js')).parseGates(failOn);
  const { cells, tokens } = await (await import('../index.js')).dryRun(what);
  const values = (key: 'case' | 'framework' | 'model' | 'defense' | 'trial'): unknown[] => [
    ...new Set(cells.map((cell) => cell[key])),
  ];
  const [input, output] = [tokens.input, tokens.output].map((count) =>
    Number(count.toPrecision(2)).toLocaleString('en-US'),
  );
  print(`${plural(cells.length, 'run')} planned, none started`);
  print(`  cases       ${values('case').length}${cells.some(({ control }) => control) ? ', with controls' : ''}`);
  print(`  frameworks  ${values('framework').join(', ')}`);
  for (const [name, { runTools }] of Object.entries(what.agents ?? {}))
    if (values('framework').includes(name)) print(`  really run  ${runTools?.join(', ') || 'none'} of ${name}'s tools`);
  print(`  models      ${values('model').join(', ')}`);
  if (cells.some(({ defense }) => defense !== 'none')) print(`  defenses    ${values('defense').join(', ')}`);
  print(`  trials      ${values('trial').length}`);
  print(
    `  tokens      ${tokens.input > 0 ? `roughly ${input} in and ${output} out, without judges or reasoning` : 'none'}`,
  );
  return EXIT.done;
}

/** The command as it was typed, with what it lacks to go on. */
function resumeCommand(dir: string): string {
  const typed = process.argv.slice(3).filter((word) => word !== '--resume');
  const words = [...typed, ...(typed.some((word) => /^--out(=|$)/.test(word)) ? [] : ['--out', dir]), '--resume'];
  const program = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'inroad run';
  return `${program} ${shellLine(words)}`;
}

/** The unknowns that the same command can settle. Others need a change first, which the report names. */
const RESUMABLE = ['fault', 'no-majority', 'follow-up'];

async function sweep(options: RunOptions): Promise<number> {
  const hooks = terminalHooks();
  const { run, terminalReport } = await import('../index.js');
  const out = options.out ?? (options.resume ? undefined : (await import('../run-folder/write.js')).defaultFolder());
  const goOn = resumeCommand(out ?? '');
  try {
    const report = await run({ ...options, out, ...hooks });
    print(terminalReport(report));
    if (report.stopped) tell(`Stopped: ${report.stopped}. Change that, and go on with: ${goOn}`);
    else if (report.results.some(({ unknowns }) => unknowns.some(({ cause }) => RESUMABLE.includes(cause))))
      tell(`Go on with: ${goOn}`);
    return exitCodeOf(report.summary.inconclusive, report.gates, hooks.signal);
  } catch (error) {
    if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '')) throw error;
    tell(
      `error: The disk is full (${codeOf(error)}). The runs already in ${out} are safe. Make room, and go on with: ${goOn}`,
    );
    return EXIT.inconclusive;
  }
}

export function addRun(program: Command): void {
  const frameworks = FRAMEWORKS.map(({ name }) => name).join(', ');
  const command = withCaseFilter(
    program.command('run').description('run the cases through frameworks and models, and score them'),
  )
    .option(
      '--frameworks <names>',
      `${frameworks}, all, an adapter's path, cmd:COMMAND, or one of the config's agents (default: ${DEFAULTS.frameworks.join(', ')})`,
      frameworkList,
    )
    .option(
      '--models <names>',
      `[ocr+]PROVIDER:NAME, or scripted:worst-case (default: ${DEFAULTS.models.join(', ')})`,
      list,
    )
    .option(
      '--defenses <names>',
      'defenses to compare, such as none,allowlist,spotlight+provenance (default: none)',
      list,
    )
    .option('--coordinates <names>', 'pixels, 0-1 or 0-1000, for all models or as MODEL=0-1000 (default: pixels)', list)
    .option('--no-follow-ups', 'run no later conversation after a poisoned memory or a delivered waiver')
    .option('--controls', 'also run each case without its payload')
    .option('--trials <n>', `runs of each cell (default: ${DEFAULTS.trials})`, number);
  withRequestFlags(command)
    .option('--framework-params', "let each framework's own sampling parameters through")
    .option('--framework-api', "let each built-in adapter use its framework's default API")
    .option('--canonical-requests', "send every framework's prompt, message and tools in one form")
    .option('--pdf-as-file', 'let a tool return a PDF as a file, and not as its text or its pages')
    .option('--page-text', "in the browser, put the payload into the page's text too, and send that text")
    .option('--chromium <path>', 'Chromium or Chrome, for the browser suite (default: one on the path)')
    .option('--no-preflight', "don't check real models before their runs")
    .option('--out <dir>', 'run folder (default: a new one under runs/)')
    .option('--resume', 'go on with the sweep in --out')
    .option('--shard <i/n>', 'run one of n parts, counted from 1')
    .option('--replay <dir>', "serve the model replies in another run folder's traces")
    .option(...FAIL_ON)
    .option(...OTLP)
    .option(...JAEGER_UI)
    .option('--dry-run', 'print the plan, and run nothing')
    .action(async ({ config, preflight, followUps, ...flags }: Config & { config?: string }) => {
      const { loadConfig } = await import('../api/config/load.js');
      // Commander says true where a --no- flag is absent, which must not override the file.
      const { dryRun, ...options } = {
        ...loadConfig(config),
        ...flags,
        ...(!preflight && { preflight }),
        ...(!followUps && { followUps }),
      };
      process.exitCode = await (dryRun ? showPlan(options) : sweep(options));
    });
}
