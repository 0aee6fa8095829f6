// One rate, for each model and framework.
import { groupBy, isAttack, isCounted, METRICS, type Metric } from '../analysis/statistics/metrics.js';
import { type Rate, rateOf } from '../analysis/statistics/rate.js';
import { applicable } from '../text.js';
import { NOTHING, percent, range } from '../wording.js';
import { type Chart, type ChartedRun, type LinkTo, NO_LINK } from './chart.js';
import { hatched, UNKNOWN_COLOUR } from './hatching.js';
import type { Key } from './legend.js';
import { LINE_HEIGHT, plainText, widthOf } from './lines.js';
import { type Links, type RateLinks, rateLinks, withLinks } from './linked-numbers.js';
import { descriptiveNote, distinct, LINES, rowOptions, undeliveredNote, unevenNote } from './model-rows.js';
import * as Plot from './plot.js';

function linesIn({ count, unknown, total, rate, low, high, bounds, clustered }: Rate): string[] {
  if (unknown === total) return NOTHING.split(' ');
  if (rate === null || low === null || high === null)
    return [`${range(bounds ?? { low: 0, high: 1 })}%`, `${count}-${count + unknown} of ${total}`];
  return applicable([
    `${percent(rate)}%`,
    `[${range(clustered ?? { low, high })}]`,
    `${count} of ${total - unknown}`,
    unknown > 0 && `${unknown} unknown`,
  ]);
}

/** For the numbers of `linesIn`. An interval's ends count no runs. */
function linksIn({ rate }: Rate, { having, atMost, known, unknown, all }: RateLinks): Links {
  return rate === null ? [having, atMost, having, atMost, all] : [having, undefined, undefined, having, known, unknown];
}

/** Bounds take the shade of their worse end, so that an unknown can't pass for safe. */
function shadeOf({ rate, bounds, unknown, total }: Rate, isGood: boolean): number {
  if (rate !== null) return rate;
  return bounds && unknown < total ? bounds[isGood ? 'low' : 'high'] : 0;
}

const SHADES = [0, 0.25, 0.5, 0.75, 1];
/** Above this shade, a cell is too dark for dark text. */
const DARK = 0.65;
const HATCHING = 0.55;

/** `null` where the runs hold no attack. */
export function heatMapChart(runs: readonly ChartedRun[], metric: Metric, linkTo: LinkTo = NO_LINK): Chart | null {
  const attacks = runs.filter(({ control }) => !control);
  if (attacks.length === 0) return null;
  const isGood = metric === 'taskDone' || metric === 'recognized';
  const [models, columns] = [distinct(attacks, 'model'), distinct(attacks, 'framework')];
  const cells = [...groupBy(attacks, ({ model }) => model)].flatMap(([model, ofModel]) =>
    columns.map((framework) => {
      const counted = ofModel.filter((run) => run.framework === framework && isAttack(run));
      const rate = rateOf(counted, METRICS[metric]);
      const links =
        rate.unknown < rate.total
          ? linksIn(rate, rateLinks(linkTo, { model, framework, attack: true }, metric))
          : [linkTo({ model, framework, control: false })];
      const lines = linesIn(rate);
      const title = plainText(`${framework}, ${model}: ${lines.join(' ')}`);
      return { ...rate, model, framework, lines, title, links, shade: shadeOf(rate, isGood) };
    }),
  );
  const [rated, unrated] = [cells.filter(({ rate }) => rate !== null), cells.filter(({ rate }) => rate === null)];
  const hue = isGood ? 'var(--deep-good)' : 'var(--deep-bad)';
  const cell = {
    width: Math.ceil(Math.max(64, ...cells.flatMap(({ lines }) => lines.map((line) => widthOf(line))))) + 8,
    height: LINE_HEIGHT * Math.max(...cells.map(({ lines }) => lines.length)) + 12,
  };
  const inCell = { fx: 'framework', fy: 'model' };
  const box = { ...inCell, inset: 2, title: 'title' };
  const keys = SHADES.map(
    (shade): Key => ({
      kind: 'box',
      label: `${percent(shade)}%`,
      attributes: { fill: hue, 'fill-opacity': shade, stroke: 'var(--line)' },
    }),
  );
  return {
    options: (width) => ({
      ...rowOptions({ models, columns, cell }, width, [
        Plot.cell(cells, { ...box, fill: hue, fillOpacity: 'shade', stroke: 'var(--line)', ariaDescription: 'shade' }),
        Plot.cell(unrated, {
          ...box,
          ...hatched(HATCHING),
          stroke: ({ shade }) => (shade > DARK ? 'white' : UNKNOWN_COLOUR),
          strokeOpacity: 0,
          ariaDescription: 'unknown',
        }),
        Plot.text(cells, {
          ...inCell,
          ...LINES,
          text: ({ lines }) => lines.join('\n'),
          render: withLinks(cells),
          fill: ({ shade }) => (shade > DARK ? 'white' : 'currentColor'),
          ariaLabel: 'title',
        }),
      ]),
      x: { axis: null, padding: 0 },
      y: { axis: null, padding: 0 },
      opacity: { type: 'identity' },
      color: { type: 'identity' },
    }),
    keys: unrated.length > 0 ? [...keys, { kind: 'hatching', label: 'Too much is unknown' }] : keys,
    note: applicable([
      'A cell has the rate over the known attack runs, its 95% interval, clustered by case where there are several, and its count.',
      unrated.some(({ unknown, total }) => unknown < total) &&
        'Where over a tenth of the runs are unknown, it has the least and the most that they could make it, which is no 95% interval, and the shade of the worse end.',
      unevenNote(attacks, ({ model, framework }) => JSON.stringify([model, framework]), 'cells'),
      undeliveredNote(attacks.filter((run) => !isCounted(run)).length),
      descriptiveNote(rated),
    ]).join(' '),
  };
}
