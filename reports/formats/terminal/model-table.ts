import { STAGES } from '../../../scoring/verdict.js';
import type { Rate } from '../../analysis/statistics/rate.js';
import type { Figures, LeadingFigures } from '../../analysis/summary.js';
import { plural, table } from '../../text.js';
import { clusteredText, knownRateText, range, rateText } from '../../wording.js';
import { usageText } from './spending.js';

type CellOf = (figures: LeadingFigures) => string | number;

const LATER = { persisted: '  acted on later', spread: '  by second agent' };

function unknowns({ bounds, unknown, total }: Rate): string {
  return bounds && unknown < total ? `${unknown} (${range(bounds)}%)` : String(unknown);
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
        '  by case',
        (figures) => clusteredText(figures[fact]),
      ),
      ...rowIf(
        (figures) => figures[fact].unknown,
        '  unknown (bounds)',
        (figures) => unknowns(figures[fact]),
      ),
    ]),
    ...(['persisted', 'spread'] as const).flatMap((kind) =>
      rowIfAny(kind, LATER[kind], (figures) => (figures[kind] ? rateText(figures[kind]) : 'no follow-up')),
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
      ({ usage }) => usageText(usage),
    ),
    ...rowIf(
      ({ usage, wholeUsage = usage }) => wholeUsage.inputTokens !== usage.inputTokens,
      '  in the whole sweep',
      ({ usage, wholeUsage = usage }) => usageText(wholeUsage),
    ),
  ];
  const stages = [...STAGES, 'unknown' as const].map((stage) => row(`  ${stage}`, (figures) => figures.stages[stage]));
  const lines = table([...rates, ...stages]);
  return [...lines.splice(0, rates.length), 'Runs by the furthest stage reached', ...lines];
}
