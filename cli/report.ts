import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { unknownChoice } from '../base/errors.js';
import { FORMATS, type Format, isText } from '../reports/formats/table.js';
import { exitRemarks, lineOf } from '../reports/remarks.js';
import type { Report } from '../reports/report.js';
import { exitCodeOf } from './exit.js';
import { DETAILS, FAIL_ON, JAEGER_UI, list } from './flags.js';
import { keepHeapSmall } from './heap.js';
import { print, printInPieces, tell, terminalOptions, warn } from './output.js';

interface Flags {
  format?: string[];
  out?: string;
  diff?: boolean;
  details?: boolean;
  failOn?: string[];
  jaegerUi?: string;
  labels?: string;
}

const NAMES = Object.keys(FORMATS) as Format[];

function formatNamed(name: string): Format {
  const format = NAMES.find((known) => known === name);
  if (!format) throw unknownChoice('format', name, NAMES);
  return format;
}

/** Where a format goes. `undefined` is standard output. */
function fileFor(format: Format, alone: boolean, dirs: readonly string[], out?: string): string | undefined {
  if (out === undefined && alone && isText(format)) return undefined;
  if (out !== undefined && alone && format === 'paper') return out;
  if (!alone && format === 'terminal') return undefined;
  const isFolder =
    out === undefined || !alone || /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? join(out ?? (dirs.length === 1 ? (dirs[0] ?? '') : '.'), FORMATS[format]) : out;
}

async function exportPaper(whole: Report, folder: string): Promise<void> {
  const { writePaper, paperLines } = await import('../reports/paper/write.js');
  tell(paperLines(await writePaper(whole, folder), folder).join('\n'));
}

async function act(
  dirs: string[],
  { format: names = ['terminal'], out, diff, details, failOn, jaegerUi, labels }: Flags,
): Promise<void> {
  keepHeapSmall();
  const formats = [...new Set(names.map(formatNamed))];
  const [{ report, writeReport }, { reportText }, { diffLines }] = await Promise.all([
    import('../index.js'),
    import('../reports/formats/write.js'),
    import('../reports/formats/parity-text.js'),
  ]);
  const whole = await report(dirs, { failOn, labels, onWarning: warn });
  const { gates = [], summary } = whole;
  const terminal = await terminalOptions(details);
  for (const format of formats) {
    const file = fileFor(format, formats.length === 1, dirs, out);
    if (format === 'paper' && file !== undefined) await exportPaper(whole, file);
    else if (file !== undefined) {
      await writeReport(whole, format, file, { jaegerUi, ...terminal });
      tell(`Wrote ${file}`);
    } else if (isText(format)) await printInPieces(reportText(whole, format, terminal));
  }
  const inTerminal = formats.includes('terminal') && fileFor('terminal', formats.length === 1, dirs, out) === undefined;
  for (const [name, parity] of diff ? Object.entries(summary.parity) : []) {
    (inTerminal ? print : tell)(['', name, ...diffLines(parity)].join('\n'));
  }
  if (!inTerminal) for (const remark of exitRemarks(summary.inconclusive, gates)) tell(lineOf(remark));
  process.exitCode = exitCodeOf(summary.inconclusive, gates);
}

export function addReport(program: Command): void {
  program
    .command('report')
    .description("report on run folders, such as a sweep's shards, as one")
    .argument('<dirs...>', 'run folders')
    .option('--format <names>', `${NAMES.join(', ')} (default: terminal)`, list)
    .option('--out <path>', 'the file for one format, or the folder for paper or for several')
    .option(...DETAILS)
    .option('--diff', 'also show what each framework changed in the requests, with diffs')
    .option('--labels <file>', 'in the terminal, compare the verdicts with your own labels, from a CSV file')
    .option(...FAIL_ON)
    .option(...JAEGER_UI)
    .action(act);
}
