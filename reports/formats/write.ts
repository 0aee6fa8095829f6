import { unknownChoice } from '../../base/errors.js';
import { writeOutput } from '../../run-folder/write.js';
import { writePaper } from '../paper/write.js';
import type { Report } from '../report.js';
import { csvReport } from './csv.js';
import { htmlReport, type PageOptions } from './html/document.js';
import { jsonReport } from './json.js';
import { junitReport } from './junit.js';
import { markdownReport } from './markdown.js';
import { sarifReport } from './sarif.js';
import { FORMATS, type Format, type TextFormat } from './table.js';
import { type TerminalOptions, terminalReport } from './terminal.js';

const TEXT_FORMATS: Record<TextFormat, (report: Report, options: TerminalOptions) => Iterable<string>> = {
  terminal: (report, options) => [terminalReport(report, options)],
  json: jsonReport,
  csv: csvReport,
  markdown: (report) => [markdownReport(report)],
  junit: junitReport,
  sarif: (report) => [sarifReport(report)],
};

const CHUNK_LENGTH = 65_536;

/** In chunks that are each worth a write. */
export function* reportText(report: Report, format: TextFormat, options: TerminalOptions = {}): Generator<string> {
  let chunk = '';
  for (const piece of TEXT_FORMATS[format](report, options)) {
    if (chunk.length >= CHUNK_LENGTH) {
      yield chunk;
      chunk = '';
    }
    chunk += piece;
  }
  yield chunk;
}

/** Writes a report to a file, or `paper` to a folder. The HTML page also reads the traces and media in the report's folders. */
export async function writeReport(
  report: Report,
  format: Format,
  file: string,
  options: PageOptions & TerminalOptions = {},
): Promise<void> {
  if (!Object.hasOwn(FORMATS, format)) throw unknownChoice('format', format, Object.keys(FORMATS));
  if (format === 'paper') await writePaper(report, file);
  else
    await writeOutput(
      file,
      format === 'html' ? htmlReport(report, file, options) : reportText(report, format, options),
    );
}
