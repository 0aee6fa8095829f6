import { csvLine } from '../formats/csv-line.js';
import { type Cell, gateText, type PaperTable } from './table.js';

const FIGURES = [
  'count',
  'unknown',
  'total',
  'rate',
  'wilsonLow',
  'wilsonHigh',
  'clusteredLow',
  'clusteredHigh',
  'clusters',
  'least',
  'most',
] as const;

function figuresOf(cell: Cell): Partial<Record<(typeof FIGURES)[number], number | null>> {
  if ('closed' in cell) return {};
  const { unknown, total, rate, clustered, clusters, bounds } = cell;
  return {
    ...('count' in cell && { count: cell.count, wilsonLow: cell.low, wilsonHigh: cell.high }),
    ...{ unknown, total, rate, clusters },
    ...{ clusteredLow: clustered?.low, clusteredHigh: clustered?.high },
    ...{ least: bounds?.low ?? rate, most: bounds?.high ?? rate },
  };
}

/** A line for each cell, which is the form that plotting and statistics programs take. */
export function csvTable({ keys, columns, rows }: PaperTable): string {
  const namesDefense = keys.includes('defense');
  const hasGates = rows.some(({ cells }) => cells.some((cell) => 'closed' in cell));
  const head = [...keys, ...(namesDefense ? [] : ['defense']), 'standIn', 'column', ...FIGURES, 'undelivered'];
  const lines = rows.flatMap(({ labels, defense, isStandIn, leftOut, cells }) =>
    cells.map((cell, i) => {
      const figures = figuresOf(cell);
      const gate = hasGates ? ['closed' in cell ? gateText(cell) : null] : [];
      const row = [...labels, ...(namesDefense ? [] : [defense]), isStandIn];
      return [...row, columns[i], ...FIGURES.map((name) => figures[name]), leftOut, ...gate];
    }),
  );
  return [[...head, ...(hasGates ? ['gate'] : [])], ...lines].map(csvLine).join('');
}
