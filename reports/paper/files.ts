import type { Manifest } from '../../run-folder/manifest.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Report } from '../report.js';
import { csvTable } from './csv-table.js';
import { latexDocument, latexMethods, plainMethods } from './documents.js';
import { domainTables } from './domain-tables.js';
import { type LeftOut, paperFigures } from './figures.js';
import { latexTable } from './latex-table.js';
import { methodsOf } from './methods.js';
import { propagationTables } from './propagation-tables.js';
import { fixedRunsOf } from './runs.js';

export interface PaperFile {
  name: string;
  kind: 'table' | 'figure' | 'text';
  /** A table's CSV and LaTeX have the same, as they have the same `caption`. */
  title: string;
  caption?: string;
  content: string;
}

export interface Paper {
  files: PaperFile[];
  leftOut: LeftOut[];
}

export const MAIN_FILE = 'paper.tex';

/** A sentence for each thing that is lacking. */
export function leftOutSentences(leftOut: readonly LeftOut[]): string[] {
  return [...groupBy(leftOut, ({ needs }) => needs)].map(
    ([needs, group]) => `Needs ${needs}: ${group.map(({ title }) => title).join('; ')}.`,
  );
}

/** All that `--format paper` writes, and that the page offers for download. */
export function paperOf(report: Report, manifests: readonly Manifest[]): Paper {
  const runs = fixedRunsOf(report, manifests);
  const all = [...propagationTables(runs, report), ...domainTables(runs, report), ...paperFigures(runs, report)];
  const tables = all.filter((each) => 'rows' in each);
  const figures = all.filter((each) => 'svg' in each);
  const leftOut = all.filter((each) => 'needs' in each);
  const methods = methodsOf(report, manifests);
  const inputs = tables.map(({ name }) => `table-${name}.tex`);
  const files: PaperFile[] = [
    ...tables.flatMap((table) => {
      const { name, title, caption } = table;
      return Object.entries({ csv: csvTable(table), tex: latexTable(table) }).map(
        ([type, content]): PaperFile => ({ name: `table-${name}.${type}`, kind: 'table', title, caption, content }),
      );
    }),
    ...figures.map(
      ({ name, title, caption, svg }): PaperFile => ({
        name: `figure-${name}.svg`,
        kind: 'figure',
        title,
        caption,
        content: svg,
      }),
    ),
    { name: 'methods.txt', kind: 'text', title: 'Methods', content: plainMethods(methods) },
    { name: 'methods.tex', kind: 'text', title: 'Methods', content: latexMethods(methods) },
    {
      name: MAIN_FILE,
      kind: 'text',
      title: 'The whole document',
      content: latexDocument(inputs, figures, leftOutSentences(leftOut)),
    },
  ];
  return { files, leftOut };
}
