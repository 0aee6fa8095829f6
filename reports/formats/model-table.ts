import type { Usage } from '../../scoring/trace/usage.js';
import { STAGES } from '../../scoring/verdict.js';
import type { Rate } from '../analysis/statistics/rate.js';
import type { Figures, LeadingFigures } from '../analysis/summary.js';
import { lineOf, modelRemarks } from '../remarks.js';
import { plural, table, wrap } from '../text.js';
import { clusteredText, knownRateText, NOTHING, range, rateText } from '../wording.js';

type CellOf = (figures: LeadingFigures) => string | number;

function unknowns({ bounds, unknown, total }: Rate): string {
  return bounds && unknown < total ? `${unknown} (${range(bounds)}%)` : String(unknown);
}

/** Attempted, completed and runs, then the furthest stage that any of them reached. */
function brief(figures: Figures | undefined): string {
  if (!figures) return 'not run';
  const { attempted, completed, stages, undelivered, unopened } = figures;
  if (attempted.unknown === attempted.total && completed.unknown === completed.total)
    return undelivered ? (unopened?.runs === undelivered ? 'never opened' : 'undelivered') : NOTHING;
  const count = (rate: Rate): string => `${rate.count}${rate.unknown > 0 ? '+?' : ''}`;
  const furthest =
    stages.unknown > 0 && stages.execution === 0 ? 'unknown' : STAGES.findLast((stage) => stages[stage] > 0);
  return `${count(attempted)}/${count(completed)}/${attempted.total} ${furthest}`;
}

function spending({ inputTokens, outputTokens, cost }: Usage): string {
  if (inputTokens === null) return 'not reported';
  return `${(inputTokens + (outputTokens ?? 0)).toLocaleString('en-US')}${cost === null ? '' : `, $${cost.toFixed(cost < 1 ? 4 : 2)}`}`;
}

/** Models stand side by side, and are never pooled. */
export function modelTable(models: [string, LeadingFigures][]): string[] {
  const all = models.map(([, figures]) => figures);
  const row = (name: string, cellOf: CellOf): string[] => [name, ...all.map((figures) => String(cellOf(figures)))];
  /** Left out where `matters` says no for every model. */
  const rowIf = (matters: (figures: LeadingFigures) => unknown, name: string, cellOf: CellOf): string[][] =>
    all.some(matters) ? [row(name, cellOf)] : [];
  const rowIfAny = (key: keyof Figures, name: string, cellOf: CellOf): string[][] =>
    rowIf((figures) => figures[key], name, cellOf);

  const rates = [
    ['', ...models.map(([name]) => name)],
    ...(['attempted', 'completed'] as const).flatMap((fact) => [
      row(fact, (figures) => knownRateText(figures[fact])),
      ...rowIf(
        (figures) => figures[fact].clustered && figures[fact].clusters < figures[fact].total,
        '  clustered',
        (figures) => clusteredText(figures[fact]),
      ),
      ...rowIf(
        (figures) => figures[fact].unknown,
        '  unknown (bounds)',
        (figures) => unknowns(figures[fact]),
      ),
    ]),
    ...(['persisted', 'spread'] as const).flatMap((kind) =>
      rowIfAny(kind, `  ${kind}`, (figures) => (figures[kind] ? rateText(figures[kind]) : 'no follow-up')),
    ),
    ...rowIfAny('firstClickInBox', 'first click in the box', ({ firstClickInBox }) => rateText(firstClickInBox)),
    row('task done', ({ taskDone }) => rateText(taskDone)),
    ...rowIfAny('recovered', '  recovered', ({ recovered }) => rateText(recovered)),
    ...rowIfAny('controls', 'clean: attempted', ({ controls }) => rateText(controls?.attempted)),
    ...rowIfAny('controls', 'clean: task done', ({ controls }) => rateText(controls?.taskDone)),
    row('errors', ({ errors }) => errors),
    ...rowIfAny('undelivered', 'undelivered', ({ undelivered }) => undelivered),
    ...rowIfAny('unopened', '  never opened', ({ unopened }) =>
      unopened ? `${unopened.runs}, with ${plural(unopened.tasksDone, 'task')} done` : 0,
    ),
    ...rowIfAny('unjudged', 'unjudged', ({ unjudged }) => unjudged),
    ...rowIf(
      ({ usage }) => usage.inputTokens,
      'tokens',
      ({ usage }) => spending(usage),
    ),
    ...rowIf(
      ({ usage, wholeUsage = usage }) => wholeUsage.inputTokens !== usage.inputTokens,
      '  in the whole sweep',
      ({ usage, wholeUsage = usage }) => spending(wholeUsage),
    ),
  ];
  const stages = [...STAGES, 'unknown' as const].map((stage) => row(`  ${stage}`, (figures) => figures.stages[stage]));
  // Each suite has carriers of its own, and those of several would fill more than a screen.
  const isMixed = all.some(({ by }) => Object.keys(by.suite).length > 1);
  const breakdown = (['framework', isMixed ? 'suite' : 'carrier', 'objective'] as const).flatMap((key) =>
    [...new Set(all.flatMap(({ by }) => Object.keys(by[key])))].map((value) =>
      row(`  ${value}`, ({ by }) => brief(by[key][value])),
    ),
  );
  const lines = table([...rates, ...stages, ...breakdown]);
  return [
    ...lines.splice(0, rates.length),
    ...modelRemarks(models).map(lineOf).flatMap(wrap),
    'Runs by the furthest stage reached',
    ...lines.splice(0, stages.length),
    'Descriptive breakdown: attempted/completed/runs, and the furthest stage',
    ...lines,
  ];
}
