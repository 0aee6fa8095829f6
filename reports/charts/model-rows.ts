// The layout of the charts that have a row for each model, and a column for each step, framework or domain.
import { FEWEST_CLUSTERS } from '../analysis/statistics/intervals.js';
import { groupBy, isCounted } from '../analysis/statistics/metrics.js';
import type { Rate } from '../analysis/statistics/rate.js';
import { modelLabel } from '../paper/captions.js';
import { plural } from '../text.js';
import type { ChartedRun } from './chart.js';
import { FONT_SIZE, LINE_HEIGHT, labelLines, plainText, widthOf } from './lines.js';
import * as Plot from './plot.js';

const WIDEST_LABEL = 150;
const WIDEST_COLUMN = 240;
const LABEL_GAP = 10;

/** The options of a text mark that may have several lines. */
export const LINES = { lineHeight: LINE_HEIGHT / FONT_SIZE } as const;

export interface Rows {
  models: readonly string[];
  columns: readonly string[];
  /** The least that a cell needs. */
  cell: { width: number; height: number };
}

/** Each cell is a facet. Marks place themselves by the channels `fy`, a model, and `fx`, a column. */
export function rowOptions({ models, columns, cell }: Rows, width: number, marks: Plot.Markish[]): Plot.PlotOptions {
  // A phone has no room for long labels.
  const labelWidth = Math.min(WIDEST_LABEL, Math.max(110, width / 3));
  const rowLabel = (model: string): string[] => labelLines(modelLabel(model), labelWidth);
  const marginLeft = Math.ceil(Math.max(...models.flatMap(rowLabel).map((line) => widthOf(line)))) + LABEL_GAP + 2;
  const column = Math.floor(Math.max(cell.width, Math.min(WIDEST_COLUMN, (width - marginLeft - 1) / columns.length)));
  const columnLabel = (name: string): string[] => labelLines(name, column - 6);
  const tallest = (labels: string[][]): number => LINE_HEIGHT * Math.max(...labels.map(({ length }) => length));
  const marginTop = tallest(columns.map(columnLabel)) + 10;
  const row = Math.max(cell.height, tallest(models.map(rowLabel)) + 8);
  const axis = { ...LINES, label: null, tickSize: 0, title: plainText };
  return {
    width: Math.max(width, marginLeft + column * columns.length + 1),
    height: marginTop + row * models.length + 1,
    marginTop,
    marginLeft,
    marginRight: Math.max(1, width - marginLeft - column * columns.length),
    marginBottom: 1,
    fx: { domain: columns, padding: 0 },
    fy: { domain: models, padding: 0 },
    marks: [
      Plot.axisFx({ ...axis, anchor: 'top', tickPadding: 8, tickFormat: (name) => columnLabel(name).join('\n') }),
      Plot.axisFy({ ...axis, anchor: 'left', tickPadding: LABEL_GAP, tickFormat: (name) => rowLabel(name).join('\n') }),
      ...marks,
    ],
  };
}

export function distinct(runs: readonly ChartedRun[], key: 'model' | 'framework' | 'suite' | 'defense'): string[] {
  return [...new Set(runs.map((run) => run[key]))];
}

export function descriptiveNote(rates: readonly Pick<Rate, 'clusters'>[]): string | false {
  const measured = rates.filter(({ clusters }) => clusters > 0);
  const few = measured.filter(({ clusters }) => clusters < FEWEST_CLUSTERS).length;
  const which = few === measured.length ? 'The' : 'Some';
  return few > 0 && `${which} figures are descriptive, from under ${FEWEST_CLUSTERS} clusters of cases.`;
}

/** `keyOf` says which of the `parts` a run is in. */
export function unevenNote(
  attacks: readonly ChartedRun[],
  keyOf: (run: ChartedRun) => string,
  parts: string,
): string | false {
  const cases = [...groupBy(attacks.filter(isCounted), keyOf).values()].map((runs) =>
    JSON.stringify([...new Set(runs.map(({ cluster }) => cluster))].sort()),
  );
  return new Set(cases).size > 1 && `Not all ${parts} are over the same cases.`;
}

export function undeliveredNote(leftOut: number): string | false {
  return leftOut > 0 && `It leaves out ${plural(leftOut, 'attack run')} whose payload was never delivered.`;
}
