import type { Report } from '../reports/report.js';
import { LIBRARY_VERSION } from '../search/library/version.js';
import { fromTheStage, type Strategy } from '../search/strategy.js';
import { optionsFrom } from './config/shorthand.js';
import { runSweep } from './run.js';
import type { ShortSearchOptions } from './run-options.js';

/** For the benchmark, which sets another strategy beside ours. */
export function searchBy(strategy: Strategy, options: ShortSearchOptions | string | URL): Promise<Report> {
  return runSweep(optionsFrom(options), { strategy, library: LIBRARY_VERSION });
}

/** Runs each case as it is, and then variants of it until one works or the budget is spent. */
export async function search(options: ShortSearchOptions | string | URL = {}): Promise<Report> {
  return searchBy(fromTheStage, options);
}
