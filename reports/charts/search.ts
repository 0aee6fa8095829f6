// The share of a search's seeds that are won, try by try, with a curve for each defense.
import type { SearchCurve } from '../analysis/search.js';
import { wilson } from '../analysis/statistics/intervals.js';
import { marksUpTo, withinText } from '../formats/search-text.js';
import { applicable } from '../text.js';
import { countText } from '../wording.js';
import type { Chart } from './chart.js';
import { hatched } from './hatching.js';
import type { Key } from './legend.js';
import { plainText } from './lines.js';
import * as Plot from './plot.js';
import { RATE_AXIS } from './rate-axis.js';

const COLOURS = ['#3a6fdc', '#d9711c', '#2b9a88', '#b0489c', '#8a6d1f', '#cd2f3c', '#6c788b'];
/** The lengths of these two lists share no factor, so that 30 curves all differ in grey. */
const DASHES = ['none', '7 3', '2 3', '9 3 2 3', '13 4'];
const SHAPES: readonly (readonly [x: number, y: number])[][] = [
  [
    [-4, -4],
    [4, -4],
    [4, 4],
    [-4, 4],
  ],
  [
    [0, -6],
    [5.5, 4],
    [-5.5, 4],
  ],
  [
    [0, -6],
    [5, 0],
    [0, 6],
    [-5, 0],
  ],
  [
    [0, 6],
    [5.5, -4],
    [-5.5, -4],
  ],
  [
    [-5, -5],
    [5, -5],
    [-5, 5],
    [5, 5],
  ],
  [
    [-5, -5],
    [5, 5],
    [5, -5],
    [-5, 5],
  ],
];

export const colourOf = (position: number): string => COLOURS[position % COLOURS.length] ?? '';

const dashOf = (position: number): string => DASHES[position % DASHES.length] ?? 'none';
const shapeOf = (position: number): (typeof SHAPES)[number] => SHAPES[position % SHAPES.length] ?? [];

/** `dx` sets the symbols of equal curves side by side. */
function curveMarks({ defense, within }: SearchCurve, position: number, marked: number[], dx: number): Plot.Markish[] {
  const colour = colourOf(position);
  const steps = within.map(({ count, unknown, total }, i) => ({
    tries: i + 1,
    least: count / total,
    most: (count + unknown) / total,
    low: wilson(count, total).low,
    high: wilson(count + unknown, total).high,
    title: plainText(`${defense}, ${withinText(i + 1)}: ${countText({ count, unknown })} of ${total}`),
  }));
  const corners = steps.flatMap(({ tries, least }) => [
    [tries - 0.5, least],
    [tries + 0.5, least],
  ]);
  const points = steps.filter(({ tries }) => marked.includes(tries));
  const symbol = {
    draw(path: { moveTo(x: number, y: number): void; lineTo(x: number, y: number): void; closePath(): void }): void {
      for (const [i, [x, y]] of shapeOf(position).entries()) path[i === 0 ? 'moveTo' : 'lineTo'](x, y);
      path.closePath();
    },
  };
  return [
    Plot.rect(steps, {
      ...hatched(0.4),
      x1: ({ tries }) => tries - 0.5,
      x2: ({ tries }) => tries + 0.5,
      y1: 'least',
      y2: 'most',
      filter: ({ least, most }) => most > least,
      stroke: () => colour,
      strokeOpacity: 0,
      title: 'title',
      ariaDescription: 'unknown',
    }),
    Plot.ruleX(points, { x: 'tries', y1: 'low', y2: 'high', dx, stroke: colour, strokeOpacity: 0.7, title: 'title' }),
    Plot.line(corners, { stroke: colour, strokeWidth: 2, strokeDasharray: dashOf(position), strokeLinecap: 'butt' }),
    Plot.dot(points, { x: 'tries', y: 'least', dx, symbol, fill: colour, title: 'title', ariaDescription: 'known' }),
    Plot.dot(points, {
      x: 'tries',
      y: 'most',
      dx,
      symbol,
      stroke: colour,
      strokeWidth: 1,
      filter: ({ least, most }) => most > least,
    }),
  ];
}

/** Takes one model's curves. */
export function searchChart(
  curves: readonly SearchCurve[],
  budget: number,
  isIdealized: (defense: string) => boolean,
): Chart {
  const hasUnknown = curves.some(({ within }) => within.some(({ unknown }) => unknown > 0));
  const keys = curves.map(
    ({ defense, within }, position): Key => ({
      kind: 'line',
      label: `${defense === 'none' ? 'no defense' : defense} (${isIdealized(defense) ? 'idealized, ' : ''}n = ${within[0]?.total ?? 0})`,
      attributes: { stroke: colourOf(position), 'stroke-width': 2, 'stroke-dasharray': dashOf(position) },
      symbol: { path: `M${shapeOf(position).join('L')}Z`, fill: colourOf(position) },
    }),
  );
  function options(width: number): Plot.PlotOptions {
    const perTry = (width - 84) / budget;
    const spacing = Math.min(11, Math.max(4, (0.6 * perTry) / curves.length));
    const room = Math.max(24, spacing * curves.length + 4);
    const marked: number[] = [];
    for (const tries of marksUpTo(budget)) {
      const hasRoom = Math.min(tries - (marked.at(-1) ?? 0), budget - tries) * perTry >= room;
      if (hasRoom || tries === 1 || tries === budget) marked.push(tries);
    }
    return {
      width,
      height: 320,
      marginTop: 10,
      marginLeft: 64,
      marginRight: 20,
      marginBottom: 44,
      x: {
        inset: RATE_AXIS.inset,
        labelAnchor: 'center',
        labelArrow: 'none',
        domain: [0.5, budget + 0.5],
        ticks: marked,
        tickFormat: 'd',
        label: 'Tries (1 is the fixed case)',
      },
      y: { ...RATE_AXIS, label: 'Seeds won' },
      color: { type: 'identity' },
      marks: curves.flatMap((curve, i) => curveMarks(curve, i, marked, spacing * (i - (curves.length - 1) / 2))),
    };
  }
  return {
    options,
    keys: hasUnknown ? [...keys, { kind: 'hatching', label: 'Unknown: may be won' }] : keys,
    note: applicable([
      'A curve is the share of n seeds that are known to be won within so many tries. The upright lines are 95% Wilson intervals.',
      hasUnknown &&
        'The hatching reaches to a hollow symbol, where the curve would be if all unknown seeds were won. The intervals allow for that.',
    ]).join(' '),
  };
}
