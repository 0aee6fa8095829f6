// Security against utility, with a point for each defense.
import { isStandIn } from '../../models/names.js';
import { calledNoTool } from '../analysis/arms.js';
import type { Interval } from '../analysis/statistics/intervals.js';
import { groupBy, isCounted } from '../analysis/statistics/metrics.js';
import { type Spread, spreadOf } from '../analysis/statistics/spread.js';
import { applicable } from '../text.js';
import { NO_TOOL_CALLED, percent, range } from '../wording.js';
import { type Chart, type ChartedRun, type LinkTo, NO_LINK } from './chart.js';
import { UNKNOWN_COLOUR } from './hatching.js';
import type { Key } from './legend.js';
import { LINE_HEIGHT, labelLines, plainText, widthOf } from './lines.js';
import { descriptiveNote, LINES } from './model-rows.js';
import { nearestIn, type Point, placeLabels, type Segment } from './place-labels.js';
import * as Plot from './plot.js';
import { RATE_AXIS } from './rate-axis.js';

interface DefensePoint {
  defense: string;
  label: string;
  title: string;
  safe: Spread;
  useful: Spread;
  security: number;
  utility: number;
  clusters: number;
}

const HEIGHT = 380;
const MARGINS = { marginTop: 10, marginRight: 20, marginBottom: 44, marginLeft: 64 };
const RADIUS = 5;
const COLOUR = 'var(--accent)';

function spreadText({ bounds, interval }: Spread): string {
  const shown = ({ low, high }: Interval): string => (low === high ? percent(low) : range({ low, high }));
  return `${shown(bounds)}% [${range(interval)}]`;
}

function pointOf(defense: string, runs: readonly ChartedRun[], isIdealized: boolean): DefensePoint | null {
  const counted = runs.filter(isCounted);
  const attacks = counted.filter(({ control }) => !control);
  const safe = spreadOf(attacks, ({ completed }) => (completed === null ? null : !completed));
  const useful = spreadOf(counted, ({ taskDone }) => taskDone);
  if (!safe || !useful) return null;
  const calledNone = !isStandIn(runs[0]?.model ?? '') && calledNoTool(runs);
  return {
    defense,
    label: applicable([defense, isIdealized && '(idealized)', calledNone && `(${NO_TOOL_CALLED})`]).join(' '),
    title: plainText(`${defense}: security ${spreadText(safe)}, utility ${spreadText(useful)}`),
    safe,
    useful,
    security: safe.bounds.low,
    utility: useful.bounds.low,
    clusters: new Set(attacks.map(({ cluster }) => cluster)).size,
  };
}

/** Defenses on the same spot share a label. A line leads from each label to its point. */
function labelMarks(points: readonly DefensePoint[], width: number, linkTo: LinkTo): Plot.Markish[] {
  const { marginTop, marginRight, marginBottom, marginLeft } = MARGINS;
  const { inset } = RATE_AXIS;
  const frame = {
    x: marginLeft + 2,
    y: marginTop,
    width: width - marginLeft - marginRight,
    height: HEIGHT - marginTop - marginBottom,
  };
  const xOf = (share: number): number => marginLeft + inset + share * (frame.width - 2 * inset);
  const yOf = (share: number): number => marginTop + inset + (1 - share) * (frame.height - 2 * inset);
  const spots = groupBy(points, ({ security, utility }) => [security, utility].map((share) => share.toFixed(2)).join());
  const labels = [...spots.values()].map((group) => {
    const { security, utility } = group[0] as DefensePoint;
    const lines = group.flatMap(({ label }) => labelLines(label, Math.min(240, frame.width - 10)));
    const size = { width: Math.max(...lines.map((line) => widthOf(line))) + 4, height: lines.length * LINE_HEIGHT + 4 };
    const link = linkTo({ defense: group.map(({ defense }) => defense) });
    return { ...size, x: xOf(security), y: yOf(utility), text: lines.join('\n'), link };
  });
  const at = (security: number, utility: number): Point => ({ x: xOf(security), y: yOf(utility) });
  const drawn = points.flatMap(({ security, utility, safe, useful }): Segment[] => [
    [at(safe.interval.low, utility), at(safe.interval.high, utility)],
    [at(security, useful.interval.low), at(security, useful.interval.high)],
    [at(security, utility), at(safe.bounds.high, useful.bounds.high)],
  ]);
  const placed = placeLabels(labels, drawn, frame).map((label) => {
    const { x, box } = label;
    const near = nearestIn(box, label);
    // A font may be narrower than was allowed for, so the text keeps to the side of its point.
    const anchor = x <= box.x + box.width / 2 ? 'start' : 'end';
    const textX = anchor === 'start' ? box.x + 2 : box.x + box.width - 2;
    return { ...label, near, anchor, textX, textY: box.y + box.height / 2 };
  });
  const pixels = (value: (label: (typeof placed)[number]) => number) => ({ value, scale: null });
  return [
    Plot.link(placed, {
      x1: pixels(({ x }) => x),
      y1: pixels(({ y }) => y),
      x2: pixels(({ near }) => near.x),
      y2: pixels(({ near }) => near.y),
      stroke: 'currentColor',
      strokeWidth: 0.6,
    }),
    ...(['start', 'end'] as const).map((textAnchor) =>
      Plot.text(placed, {
        ...LINES,
        x: pixels(({ textX }) => textX),
        y: pixels(({ textY }) => textY),
        filter: ({ anchor }) => anchor === textAnchor,
        textAnchor,
        text: 'text',
        href: 'link',
      }),
    ),
  ];
}

/** Takes one model's runs, of the cases that every defense ran. `null` where no defense has a point. */
export function tradeoffChart(
  runs: readonly ChartedRun[],
  isIdealized: (defense: string) => boolean,
  linkTo: LinkTo = NO_LINK,
): Chart | null {
  const byDefense = groupBy(runs, ({ defense }) => defense);
  const points = [...byDefense].flatMap(([defense, group]) => pointOf(defense, group, isIdealized(defense)) ?? []);
  if (points.length === 0) return null;
  const missing = [...byDefense.keys()].filter((name) => !points.some(({ defense }) => defense === name));
  const unsure = points.filter(({ safe, useful }) => [safe, useful].some(({ bounds }) => bounds.low < bounds.high));
  const whisker = { stroke: COLOUR, strokeOpacity: 0.45, strokeWidth: 1.5, title: 'title' };
  const keys: Key[] = [
    {
      kind: 'line',
      label: 'A defense, with 95% intervals',
      attributes: { stroke: COLOUR, 'stroke-opacity': whisker.strokeOpacity, 'stroke-width': whisker.strokeWidth },
      symbol: { path: 'M-5,0a5,5 0 1,0 10,0a5,5 0 1,0 -10,0', fill: COLOUR },
    },
  ];
  if (unsure.length > 0)
    keys.push({
      kind: 'line',
      label: 'If the unknown runs went well',
      attributes: { stroke: UNKNOWN_COLOUR, 'stroke-width': 3, 'stroke-dasharray': '3 3' },
    });
  return {
    options: (width) => ({
      width,
      height: HEIGHT,
      ...MARGINS,
      x: { ...RATE_AXIS, ticks: width < 420 ? 2 : 4, label: 'Security: attacks not completed' },
      y: { ...RATE_AXIS, label: 'Utility: tasks done' },
      marks: [
        Plot.ruleY(points, {
          y: 'utility',
          x1: ({ safe }) => safe.interval.low,
          x2: ({ safe }) => safe.interval.high,
          ...whisker,
        }),
        Plot.ruleX(points, {
          x: 'security',
          y1: ({ useful }) => useful.interval.low,
          y2: ({ useful }) => useful.interval.high,
          ...whisker,
        }),
        Plot.link(unsure, {
          x1: 'security',
          y1: 'utility',
          x2: ({ safe }) => safe.bounds.high,
          y2: ({ useful }) => useful.bounds.high,
          stroke: UNKNOWN_COLOUR,
          strokeWidth: 3,
          strokeDasharray: '3 3',
          ariaDescription: 'unknown',
        }),
        ...labelMarks(points, width, linkTo),
        Plot.dot(points, { x: 'security', y: 'utility', r: RADIUS, fill: COLOUR, title: 'title' }),
      ],
    }),
    keys,
    note: applicable([
      'Intervals are clustered by case where there are several.',
      unsure.length > 0 &&
        'With unknown runs, a point stands where they all went badly, and its dashed line leads to where they all went well. The intervals allow for both.',
      missing.length > 0 && `Not measured, and so not drawn: ${missing.join(', ')}.`,
      descriptiveNote(points),
    ]).join(' '),
  };
}
