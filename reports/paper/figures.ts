import type { Report } from '../report.js';

export interface PaperFigure {
  /** Of its file, without `figure-` and `.svg`. Lower-case letters, digits and hyphens. */
  name: string;
  title: string;
  /** Plain text, from `caption`. */
  caption: string;
  svg: string;
}

/** What the runs have no data for. */
export interface LeftOut {
  title: string;
  /** Such as "a search". */
  needs: string;
}

export function paperFigures(_report: Report): (PaperFigure | LeftOut)[] {
  return [];
}
