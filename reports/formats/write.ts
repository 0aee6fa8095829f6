import { unknownChoice } from '../../base/errors.js';
import { writeOutput } from '../../run-folder/write.js';
import type { Report } from '../report.js';
import { safeJson } from '../text.js';
import { csvReport } from './csv.js';
import { htmlReport, type PageOptions } from './html/document.js';
import { junitReport } from './junit.js';
import { markdownReport } from './markdown.js';
import { FORMATS, type Format } from './table.js';
import { terminalReport } from './terminal.js';

export const TEXT_FORMATS: Record<Exclude<Format, 'html'>, (report: Report) => string> = {
  terminal: terminalReport,
  json: ({ dirs, gates = [], summary, results }) => `${safeJson({ dirs, gates, summary, results })}\n`,
  csv: csvReport,
  markdown: markdownReport,
  junit: junitReport,
};

/** Writes a report to a file. The HTML page also reads the traces and media in the report's folders. */
export async function writeReport(
  report: Report,
  format: Format,
  file: string,
  options: PageOptions = {},
): Promise<void> {
  if (!Object.hasOwn(FORMATS, format)) throw unknownChoice('format', format, Object.keys(FORMATS));
  await writeOutput(file, format === 'html' ? htmlReport(report, file, options) : [TEXT_FORMATS[format](report)]);
}
