// Rates as bars in rows and columns, each with its count, its unknown runs and its interval.
import { type Rate, rateOf } from '../analysis/statistics/rate.js';
import { type Spread, spreadOf } from '../analysis/statistics/spread.js';
import { NOTHING, percent, range } from '../wording.js';
import type { ChartedRun } from './chart.js';
import { hatched } from './hatching.js';
import type { Key } from './legend.js';
import { LINE_HEIGHT, plainText, widthOf } from './lines.js';
import { type Links, withLinks } from './linked-numbers.js';
import { rowOptions } from './model-rows.js';
import * as Plot from './plot.js';

interface InCell {
  model: string;
  column: string;
  /** For the numbers of its text. */
  links: Links;
}

/** A fact over all of a cell's runs. */
export interface Share {
  rate: Rate;
  spread: Spread | null;
}

export interface Bar extends InCell, Share {
  /** Its place in the cell, from 0 at the top. */
  position: number;
  fill: string;
  /** The fact's name. */
  name: string;
  /** Stands above it. */
  text: string;
}

/** A line of text under a cell's bars. */
export interface Footer extends InCell {
  text: string;
}

export function shareOf(runs: readonly ChartedRun[], factOf: (run: ChartedRun) => boolean | null): Share {
  return { rate: rateOf(runs, factOf), spread: spreadOf(runs, factOf) };
}

/** With any unknown run, the least and the most that it could be. */
export function percentText({ spread }: Share): string {
  if (!spread) return NOTHING;
  return `${spread.bounds.low === spread.bounds.high ? percent(spread.bounds.low) : range(spread.bounds)}%`;
}

export function countsText({ rate: { count, unknown, total } }: Share): string {
  return `${count}${unknown > 0 ? `-${count + unknown}` : ''} of ${total}`;
}

const WHISKER = { stroke: 'currentColor', strokeWidth: 1.25 };
const EMPTY = { fill: 'none', stroke: 'var(--line)' };

export function barKeys(bars: readonly Bar[]): Key[] {
  const keys: Key[] = [
    {
      kind: 'line',
      label: '95% interval',
      attributes: { stroke: WHISKER.stroke, 'stroke-width': WHISKER.strokeWidth },
    },
  ];
  if (bars.some(({ rate }) => rate.unknown > 0)) keys.push({ kind: 'hatching', label: 'Unknown: may be either' });
  if (bars.some(({ rate }) => rate.total === 0))
    keys.push({ kind: 'box', label: 'No run counts', attributes: { ...EMPTY, 'stroke-dasharray': '3 3' } });
  return keys;
}

export const BAR_NOTE =
  'A full bar is 100%. Intervals are clustered by case where there are several, and allow for the unknown runs going either way.';

const THICKNESS = 11;
/** From one bar's text to the next one's. */
const STEP = LINE_HEIGHT + THICKNESS + 4;
const COLUMN_GAP = 10;
const ROW_GAP = 12;

function titleOf(bar: Bar): string {
  const figures = bar.spread ? `${countsText(bar)}, 95% interval ${range(bar.spread.interval)}%` : NOTHING;
  const name = bar.name === bar.column ? bar.name : `${bar.column}, ${bar.name}`;
  return plainText(`${bar.model}, ${name}: ${figures}`);
}

export function barOptions(bars: readonly Bar[], footers: readonly Footer[], width: number): Plot.PlotOptions {
  const models = [...new Set(bars.map(({ model }) => model))];
  const columns = [...new Set(bars.map(({ column }) => column))];
  const barsHeight = STEP * (Math.max(...bars.map(({ position }) => position)) + 1);
  const cell = {
    width: Math.ceil(Math.max(70, ...[...bars, ...footers].map(({ text }) => widthOf(text)))) + COLUMN_GAP,
    height: barsHeight + (footers.length > 0 ? LINE_HEIGHT : 0) + ROW_GAP,
  };
  const down = (pixels: number) => (bar: Bar) => bar.position * STEP + LINE_HEIGHT + pixels;
  const inCell = { fx: 'column', fy: 'model' };
  const box = { ...inCell, y1: down(0), y2: down(THICKNESS), title: titleOf };
  const words = { ...inCell, x: 0, text: 'text', textAnchor: 'start' } as const;
  const counted = bars.filter(({ rate }) => rate.total > 0);
  const measured = bars.filter(({ spread }) => spread);
  const least = ({ rate }: Bar): number => rate.count / rate.total;
  const most = ({ rate }: Bar): number => (rate.count + rate.unknown) / rate.total;
  const [low, high] = [({ spread }: Bar) => spread?.interval.low, ({ spread }: Bar) => spread?.interval.high];
  const options = rowOptions({ models, columns, cell }, width, [
    Plot.rect(bars, { ...box, ...EMPTY, x1: 0, x2: 1, strokeDasharray: '3 3', filter: ({ rate }) => rate.total === 0 }),
    Plot.rect(counted, {
      ...box,
      x1: 0,
      x2: 1,
      fill: 'var(--well)',
      stroke: 'var(--line)',
      strokeWidth: 0.5,
      ariaDescription: 'all',
    }),
    Plot.rect(counted, { ...box, x1: 0, x2: least, fill: 'fill', ariaDescription: 'known' }),
    Plot.rect(counted, {
      ...box,
      ...hatched(),
      x1: least,
      x2: most,
      filter: ({ rate }) => rate.unknown > 0,
      ariaDescription: 'unknown',
    }),
    Plot.ruleY(measured, {
      ...inCell,
      ...WHISKER,
      y: down(THICKNESS / 2),
      x1: low,
      x2: high,
      title: titleOf,
      ariaDescription: 'interval',
    }),
    ...[low, high].map((x) => Plot.ruleX(measured, { ...inCell, ...WHISKER, x, y1: down(2), y2: down(THICKNESS - 2) })),
    Plot.text(bars, { ...words, y: down(-LINE_HEIGHT / 2), ariaLabel: titleOf, render: withLinks(bars) }),
    Plot.text(footers, {
      ...words,
      y: barsHeight + LINE_HEIGHT / 2 - 1,
      fill: 'var(--soft)',
      render: withLinks(footers),
    }),
  ]);
  // Where long names make the rows taller, the cells keep their size and stand in the middle.
  const spare = ((options.height ?? 0) - (options.marginTop ?? 0)) / models.length - cell.height + ROW_GAP;
  return {
    ...options,
    x: { domain: [0, 1], axis: null, inset: COLUMN_GAP / 2 },
    y: { domain: [cell.height - ROW_GAP, 0], axis: null, inset: spare / 2 },
    color: { type: 'identity' },
  };
}
