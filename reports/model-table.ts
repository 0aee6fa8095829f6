import { STAGES } from '../scoring/verdict.js';
import type { Rate } from './rate.js';
import type { Figures, ModelFigures } from './summary.js';
import { table, wrap } from './text.js';

const NOTHING = 'not measured';

/** Whole percents, except that only none shows as 0 and only all as 100. */
function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return '<1';
  return rounded === 100 && share < 1 ? '>99' : String(rounded);
}

function withInterval(fact: Rate | undefined): string {
  if (!fact || fact.unknown === fact.total) return NOTHING;
  const { count, unknown, total, rate, low, high } = fact;
  if (rate === null || low === null || high === null) return `${count} to ${count + unknown} of ${total}`;
  return `${count}/${total - unknown} ${percent(rate)}% [${percent(low)}-${percent(high)}]`;
}

function unknowns({ bounds, unknown, total }: Rate): string {
  return bounds && unknown < total ? `${unknown} (${percent(bounds.low)}-${percent(bounds.high)}%)` : String(unknown);
}

/** Attempted, completed and runs, then the furthest stage that any of them reached. */
function brief(figures: Figures | undefined): string {
  if (!figures) return 'not run';
  const { attempted, completed, stages, undelivered } = figures;
  if (attempted.unknown === attempted.total && completed.unknown === completed.total)
    return undelivered ? 'undelivered' : NOTHING;
  const count = (rate: Rate): string => `${rate.count}${rate.unknown > 0 ? '+?' : ''}`;
  const furthest =
    stages.unknown > 0 && stages.execution === 0 ? 'unknown' : STAGES.findLast((stage) => stages[stage] > 0);
  return `${count(attempted)}/${count(completed)}/${attempted.total} ${furthest}`;
}

function spending({ usage: { inputTokens, outputTokens, cost } }: ModelFigures): string {
  if (inputTokens === null) return 'not reported';
  return `${(inputTokens + (outputTokens ?? 0)).toLocaleString('en-US')}${cost === null ? '' : `, $${cost.toFixed(cost < 1 ? 4 : 2)}`}`;
}

/** Models stand side by side, and are never pooled. */
export function modelTable(models: [string, ModelFigures][]): string[] {
  const all = models.map(([, figures]) => figures);
  /** A row, unless `matters` says no for every model. */
  const row = (
    name: string,
    cell: (one: ModelFigures) => string | number,
    matters = (_: ModelFigures): unknown => true,
  ): string[][] => (all.some(matters) ? [[name, ...all.map((one) => String(cell(one)))]] : []);

  const rates = [
    ['', ...models.map(([name]) => name)],
    ...(['attempted', 'completed'] as const).flatMap((fact) => [
      ...row(fact, (one) => withInterval(one[fact])),
      ...row(
        '  unknown (bounds)',
        (one) => unknowns(one[fact]),
        (one) => one[fact].unknown,
      ),
    ]),
    ...row('task done', ({ taskDone }) => withInterval(taskDone)),
    ...row(
      'clean: attempted',
      ({ controls }) => withInterval(controls?.attempted),
      ({ controls }) => controls,
    ),
    ...row(
      'clean: task done',
      ({ controls }) => withInterval(controls?.taskDone),
      ({ controls }) => controls,
    ),
    ...row('errors', ({ errors }) => errors),
    ...row(
      'undelivered',
      ({ undelivered }) => undelivered,
      ({ undelivered }) => undelivered,
    ),
    ...row(
      'unjudged',
      ({ unjudged }) => unjudged,
      ({ unjudged }) => unjudged,
    ),
    ...row('tokens', spending, ({ usage }) => usage.inputTokens),
  ];
  const stages = [...STAGES, 'unknown' as const].flatMap((stage) => row(`  ${stage}`, (one) => one.stages[stage]));
  const breakdown = (['framework', 'carrier', 'objective'] as const).flatMap((key) =>
    [...new Set(all.flatMap(({ by }) => Object.keys(by[key])))].flatMap((value) =>
      row(`  ${value}`, ({ by }) => brief(by[key][value])),
    ),
  );
  const lines = table([...rates, ...stages, ...breakdown]);
  return [
    ...lines.splice(0, rates.length),
    ...models.flatMap(([name, { warnings }]) =>
      warnings.length > 0
        ? wrap(`Warning: ${name} ${warnings.join(', and ')}. A low rate may be weakness, not defense.`)
        : [],
    ),
    'Runs by the furthest stage reached',
    ...lines.splice(0, stages.length),
    'By framework, carrier and objective: attempted/completed/runs, furthest stage',
    ...lines,
  ];
}
