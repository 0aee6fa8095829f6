import type { Manifest } from '../../run-folder/manifest.js';
import type { Report } from '../report.js';
import { type LeftOut, paperFigures } from './figures.js';

export interface PaperFile {
  name: string;
  kind: 'table' | 'figure' | 'text';
  /** A table's CSV and LaTeX have the same. */
  title: string;
  content: string;
}

export interface Paper {
  files: PaperFile[];
  leftOut: LeftOut[];
}

/** All that `--format paper` writes, and that the page offers for download. */
export function paperOf(report: Report, _manifests: readonly Manifest[]): Paper {
  const figures = paperFigures(report);
  return {
    files: figures
      .filter((figure) => 'svg' in figure)
      .map(({ name, title, svg }) => ({ name: `figure-${name}.svg`, kind: 'figure', title, content: svg })),
    leftOut: figures.filter((figure) => 'needs' in figure),
  };
}
