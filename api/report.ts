import { checkGates, type Gated, parseGates } from '../reports/analysis/gates.js';
import { summarize } from '../reports/analysis/summary.js';
import { compareLabels } from '../reports/labels/compare.js';
import { readLabelSheet } from '../reports/labels/sheet.js';
import type { Report } from '../reports/report.js';
import { joinFolders } from '../run-folder/join.js';
import { findingsOfFolders } from './findings.js';
import { type Warnings, warnByDefault } from './hooks.js';

interface ReportOptions extends Gated, Warnings {
  /** A CSV file of labels to compare the verdicts with. */
  labels?: string;
}

/** Reports on one run folder or on several, such as a sweep's shards. Writes nothing. */
export async function report(dirs: readonly string[], options: ReportOptions = {}): Promise<Report> {
  const gates = parseGates(options.failOn);
  const warn = options.onWarning ?? warnByDefault;
  const rows = options.labels === undefined ? undefined : readLabelSheet(options.labels, warn);
  const joined = await joinFolders(dirs, warn);
  const figures = {
    results: joined.results,
    summary: summarize(joined),
    ...(rows && { labels: compareLabels(rows, joined.results) }),
  };
  return { dirs: [...dirs], ...figures, ...findingsOfFolders(dirs, joined), gates: checkGates(gates, figures) };
}
