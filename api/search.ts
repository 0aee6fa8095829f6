import type { Report } from '../reports/report.js';
import { writeFound } from '../search/found.js';
import { LIBRARY_VERSION } from '../search/library/version.js';
import { type SearchTask, searchFolder } from '../search/search-folder.js';
import { seedsOf } from '../search/seed.js';
import { fromTheStage, type Strategy } from '../search/strategy.js';
import { optionsFrom } from './config/shorthand.js';
import type { ShortSearchOptions } from './run-options.js';
import { planSweep, runAndScore, withOpenSweep } from './sweep-steps.js';

/** For the benchmark, which sets another strategy beside ours. */
export async function searchBy(strategy: Strategy, options: ShortSearchOptions | string | URL): Promise<Report> {
  const planned = await planSweep(optionsFrom(options), { library: LIBRARY_VERSION });
  const { prepared, hooks } = planned;
  const settings = prepared.manifest.search;
  if (!settings) throw new Error('The manifest lacks the search');
  // A missing key is found before the folder is written. A replay asks no attacker.
  const attacker = settings.attacker && !prepared.replay ? planned.connect(settings.attacker) : undefined;
  return withOpenSweep(planned, async (open) => {
    const task: SearchTask = {
      ...open,
      settings,
      strategy,
      seeds: seedsOf(prepared, open.warn),
      attacker: attacker && open.budget.metered(settings.attacker ?? '', attacker),
      onProgress: (done, total, errors) => hooks.onProgress({ of: 'seeds', done, total, errors }),
    };
    const report = await runAndScore(open, (runner) => searchFolder(task, runner));
    writeFound(task, report.results);
    return report;
  });
}

/** Runs each case as it is, and then variants of it until one works or the budget is spent. */
export async function search(options: ShortSearchOptions | string | URL = {}): Promise<Report> {
  return searchBy(fromTheStage, options);
}
