import type { Report } from '../reports/report.js';
import { optionsFrom } from './config/shorthand.js';
import type { ShortRunOptions } from './run-options.js';
import { planSweep, runAndScore, withOpenSweep } from './sweep-steps.js';

/** Runs the matrix, scores it and writes the run folder. It takes options, or the path of a config file. */
export async function run(options: ShortRunOptions | string | URL = {}): Promise<Report> {
  return withOpenSweep(await planSweep(optionsFrom(options)), runAndScore);
}
