import type { Rate } from '../analysis/statistics/rate.js';
import type { Mean } from './means.js';

/** One of the gates that sound must pass, over a row's models. Where it is neither open nor closed, no run tried it. */
export interface Gate {
  open: number;
  closed: number;
  of: number;
}

export function gateText({ open, closed, of }: Gate): string {
  if (open === of) return 'yes';
  if (closed === of) return 'no';
  const untried = of - open - closed;
  return untried === of ? 'not tried' : `yes for ${open} of ${of}${untried > 0 ? `, ${untried} not tried` : ''}`;
}

export type Cell = Rate | Mean | Gate;

export interface Row {
  /** One for each of the table's `keys`. */
  labels: string[];
  defense: string;
  isStandIn: boolean;
  /** Its runs that are in no rate, since they were undelivered. */
  leftOut: number;
  cells: Cell[];
}

export interface PaperTable {
  /** Of its files, without `table-` and the extension. */
  name: string;
  title: string;
  caption: string;
  models: string[];
  /** What tells its rows apart. Rows that differ only in the last stand together under a heading. */
  keys: string[];
  columns: string[];
  rows: Row[];
}
