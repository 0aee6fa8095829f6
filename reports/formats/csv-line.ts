import { stringify } from 'csv-stringify/sync';
import { printable } from '../text.js';

/** Text that a spreadsheet would run gets an apostrophe in front. */
export function csvLine(cells: unknown[]): string {
  return stringify([cells], {
    escape_formulas: true,
    // A spreadsheet that splits at semicolons would otherwise find a cell's start inside the text.
    quoted_match: /[;\t]/,
    cast: {
      boolean: String,
      string: (text) => printable(text.replace(/\s+/g, ' ').trim()).replace(/;(?= ?[=+@-])/g, ";'"),
    },
  });
}
