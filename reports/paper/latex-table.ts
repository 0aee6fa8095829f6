import { FEWEST_CLUSTERS, type Interval } from '../analysis/statistics/intervals.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { applicable } from '../text.js';
import { NOTHING } from '../wording.js';
import { caption as withStandIns } from './captions.js';
import { latexText } from './latex-text.js';
import { type Cell, gateText, type PaperTable, type Row } from './table.js';

/** More than these don't fit a page's width, and go into a further part of the table. */
const MOST_COLUMNS = 7;

/** The share of the width that the rows' labels get. */
const LABEL_WIDTH = 0.16;

/** A block of rows under one heading stays on one page if it has no more than these. */
const MOST_ROWS_TOGETHER = 8;

const LEGEND =
  'Percent, count, and clustered 95\\% interval (\\dag~under ten clusters). ' +
  'A number with~? counts unknown runs. A range is the least and the most that they could make the rate.';

/** To a tenth, except that only none shows as 0 and only all as 100. */
function percent(share: number): string {
  const shown = (share * 100).toFixed(1);
  if (shown === '0.0' && share > 0) return '\\textless{}0.1';
  return shown === '100.0' && share < 1 ? '\\textgreater{}99.9' : shown;
}

const range = ({ low, high }: Interval): string => `${percent(low)}--${percent(high)}`;

function linesOf(cell: Cell): string[] {
  if ('closed' in cell) return [gateText(cell)];
  const { unknown, total, rate, bounds, clusters, clustered } = cell;
  const runs = 'count' in cell ? `${cell.count}/${total - unknown}` : `n~=~${total}`;
  if (rate === null) {
    const known = 'count' in cell ? `${cell.count}+${unknown}? of~${total}` : `${runs}, ${unknown}?`;
    return bounds ? [`\\textbf{${range(bounds)}}`, known] : [NOTHING];
  }
  const mark = clusters < FEWEST_CLUSTERS ? '\\dag' : '';
  return applicable([
    `\\textbf{${percent(rate)}} (${runs})`,
    clustered ? `{[}${percent(clustered.low)}, ${percent(clustered.high)}]${mark}` : 'one cluster',
    bounds && `${unknown}?\\ ${range(bounds)}`,
  ]);
}

function rowOf({ labels, leftOut, cells }: Row, from: number, holdsNext: boolean): string {
  const label = applicable([latexText(labels.at(-1) ?? ''), leftOut > 0 && `\\textit{${leftOut} undelivered}`]);
  const columns = [label, ...cells.slice(from, from + MOST_COLUMNS).map(linesOf)];
  return `${columns.map((lines) => lines.join('\\par ')).join(' & ')} \\\\${holdsNext ? '*' : ''}`;
}

const columnOf = (share: number, side: 'raggedright' | 'centering'): string =>
  `>{\\scriptsize\\${side}\\arraybackslash}p{\\dimexpr${share.toFixed(4)}\\linewidth-2\\tabcolsep}`;

function partOf({ name, title, caption, models, keys, columns: all, rows }: PaperTable, from: number): string[] {
  const columns = all.slice(from, from + MOST_COLUMNS);
  // Just under the whole, since the shares are rounded.
  const width = Math.min(0.2, (0.999 - LABEL_WIDTH) / columns.length);
  const labelWidth = Math.min(0.4, 0.999 - width * columns.length);
  const across = `\\multicolumn{${columns.length + 1}}{${columnOf(labelWidth + width * columns.length, 'raggedright')}}`;
  const head = ['\\toprule', `${[keys.at(-1) ?? '', ...columns].map(latexText).join(' & ')} \\\\`];
  const blocks = [...groupBy(rows, ({ labels }) => labels.slice(0, -1).join(', '))].flatMap(([heading, block], i) => [
    ...(i > 0 ? ['\\addlinespace[5pt]'] : []),
    ...(heading ? [`${across}{\\bfseries\\itshape ${latexText(heading)}} \\\\*`] : []),
    ...block.map((row, at) => rowOf(row, from, block.length <= MOST_ROWS_TOGETHER && at < block.length - 1)),
  ]);
  const words = `\\textbf{${latexText(title)}${from > 0 ? ', further columns' : ''}.} ${latexText(caption)} ${LEGEND}`;
  return [
    `\\begin{longtable}{${columnOf(labelWidth, 'raggedright')}*{${columns.length}}{${columnOf(width, 'centering')}}}`,
    `\\caption[${latexText(title)}]{${words}}${from === 0 ? `\\label{tab:${name}}` : ''} \\\\`,
    ...head,
    '\\midrule\\endfirsthead',
    `\\caption[]{${latexText(withStandIns(`${title}, continued.`, models))}} \\\\`,
    ...head,
    '\\midrule\\endhead',
    '\\bottomrule\\endfoot',
    ...blocks,
    '\\end{longtable}',
  ];
}

/** As wide as the text around it at most, and over as many pages as it takes. */
export function latexTable(table: PaperTable): string {
  const starts = table.columns.map((_, i) => i).filter((i) => i % MOST_COLUMNS === 0);
  return [
    '% Needs the packages array, booktabs and longtable, and fontenc with T1.',
    '\\begingroup\\footnotesize\\renewcommand{\\arraystretch}{1.1}\\setlength{\\tabcolsep}{2pt}\\setlength{\\LTcapwidth}{\\linewidth}',
    ...starts.flatMap((from) => partOf(table, from)),
    '\\endgroup\n',
  ].join('\n');
}
