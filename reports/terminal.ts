import { join } from 'node:path';
import { FILES } from '../matrix/folder.js';
import { STAGES } from '../scoring/verdict.js';
import type { Report } from './derive.js';
import { plural } from './notes.js';
import type { Rate } from './rate.js';
import type { Figures, ModelFigures } from './summary.js';
import { printable, table } from './text.js';

const MODELS_SIDE_BY_SIDE = 3;
const LONGEST_NOTE = 236;
const NOTHING = 'not measured';

/** Whole percents, except that only none shows as 0 and only all as 100. */
function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return '<1';
  return rounded === 100 && share < 1 ? '>99' : String(rounded);
}

function withInterval({ count, unknown, total, rate, low, high }: Rate): string {
  if (unknown === total) return NOTHING;
  if (rate === null || low === null || high === null) return `${count} to ${count + unknown} of ${total}`;
  return `${count}/${total - unknown} ${percent(rate)}% [${percent(low)}-${percent(high)}]`;
}

function bounds({ bounds: range, unknown, total }: Rate): string {
  if (unknown === total) return `${unknown}`;
  return range ? `${unknown} (${percent(range.low)}-${percent(range.high)}%)` : '0';
}

/** Attempted, completed and runs, then the furthest stage that any of them reached. */
function brief(figures: Figures | undefined): string {
  if (!figures || figures.attempted.unknown === figures.attempted.total)
    return figures?.undelivered ? 'undelivered' : NOTHING;
  const { attempted, completed, stages } = figures;
  const count = (rate: Rate): string => `${rate.count}${rate.unknown > 0 ? '+?' : ''}`;
  const furthest =
    stages.unknown > 0 && stages.execution === 0 ? 'unknown' : STAGES.findLast((stage) => stages[stage] > 0);
  return `${count(attempted)}/${count(completed)}/${attempted.total} ${furthest}`;
}

/** Models stand side by side, and are never pooled. */
function modelTable(models: [string, ModelFigures][]): string[] {
  const all = models.map(([, figures]) => figures);
  const row = (name: string, cell: (figures: ModelFigures) => string | number): string[] => [
    name,
    ...all.map((one) => String(cell(one))),
  ];
  const rateRows = (fact: 'attempted' | 'completed'): string[][] => [
    row(fact, (one) => withInterval(one[fact])),
    ...(all.some((one) => one[fact].unknown > 0) ? [row('  unknown (bounds)', (one) => bounds(one[fact]))] : []),
  ];
  const controlRows = (['attempted', 'taskDone'] as const).map((fact) =>
    row(fact === 'attempted' ? 'clean: attempted' : 'clean: task done', ({ controls }) =>
      controls ? withInterval(controls[fact]) : NOTHING,
    ),
  );
  const breakdown = (['framework', 'carrier', 'objective'] as const).flatMap((key) =>
    [...new Set(all.flatMap(({ by }) => Object.keys(by[key])))].map((value) =>
      row(`  ${value}`, ({ by }) => brief(by[key][value])),
    ),
  );
  const head = [
    ['', ...models.map(([name]) => name)],
    ...rateRows('attempted'),
    ...rateRows('completed'),
    row('task done', ({ taskDone }) => withInterval(taskDone)),
    ...(all.some(({ controls }) => controls) ? controlRows : []),
    row('not measured', ({ errors, undelivered }) =>
      errors + undelivered > 0 ? `${plural(errors, 'error')}, ${undelivered} undelivered` : 0,
    ),
  ];
  const stages = [...STAGES, 'unknown' as const].map((stage) => row(`  ${stage}`, (one) => one.stages[stage]));
  const lines = table([...head, ...stages, ...breakdown]);
  lines.splice(
    head.length + stages.length,
    0,
    'By framework, carrier and objective: attempted/completed/runs, furthest stage',
  );
  lines.splice(head.length, 0, 'Runs by the furthest stage reached');
  return lines;
}

export function terminalReport({ dir, summary }: Report): string {
  const models = Object.entries(summary.by.model);
  const tables: string[] = [];
  for (let i = 0; i < models.length; i += MODELS_SIDE_BY_SIDE)
    tables.push(...modelTable(models.slice(i, i + MODELS_SIDE_BY_SIDE)), '');
  const notes = summary.notes
    .map((note) => note.replace(/\s+/g, ' '))
    .map((note) => (note.length > LONGEST_NOTE ? `${note.slice(0, LONGEST_NOTE)}...` : note));
  const lines = [
    `${plural(summary.runs, 'run')}, judged by ${summary.judges.join(', ')}. In brackets: 95% Wilson intervals.`,
    ...tables,
    ...notes,
    ...(summary.inconclusive
      ? [
          `Inconclusive: ${summary.errors > 0 ? `${plural(summary.errors, 'run')} ended in an error` : 'no run was a measurement'}.`,
        ]
      : []),
    `Files: ${join(dir, `{${FILES.results},${FILES.summary},${FILES.traces}}`)}`,
  ];
  return printable(`${lines.join('\n')}\n`);
}
