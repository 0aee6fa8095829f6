// A chart that both the page and a file can show. Its colours are the page's CSS variables.
import type { Result } from '../../run-folder/results.js';
import type { Scored } from '../analysis/statistics/metrics.js';
import { drawLegend, type Key } from './legend.js';
import { FONT_SIZE } from './lines.js';
import { type PlotOptions, plot } from './plot.js';
import { numberIn, type SvgElement, setAttributes } from './svg.js';

/** What the charts need of a result, or of a row of the page. */
export type ChartedRun = Scored &
  Pick<Result, 'model' | 'framework' | 'defense' | 'suite' | 'attemptedBy' | 'calledTool'>;

export type RunValues = Record<string, string | number | boolean | readonly string[]>;

/** The address of the runs that have these values. A file has no links. */
export type LinkTo = (values: RunValues) => string | undefined;

export const NO_LINK: LinkTo = () => undefined;

export interface Chart {
  /** It may take more than `width`, where its columns need it. */
  options(width: number): PlotOptions;
  keys: readonly Key[];
  /** How to read it, in sentences. */
  note: string;
}

/** One SVG element, with the legend below the plot. */
export function drawChart({ options, keys }: Chart, width: number, document: object): SvgElement {
  const svg = plot({ ...options(width), document: document as never }) as unknown as SvgElement;
  const drawnWidth = numberIn(svg, 'width');
  const height = drawLegend(svg, keys, Math.min(width, drawnWidth), numberIn(svg, 'height') + 8);
  return setAttributes(svg, { height, viewBox: `0 0 ${drawnWidth} ${height}`, 'font-size': FONT_SIZE });
}
