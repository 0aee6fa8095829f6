import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { UsageError } from './errors.js';
import { readUserFile } from './user-file.js';

/** Without a byte-order mark, UTF-16 still shows: the first character of such a file is ASCII. */
function encodingOf(bytes: Buffer): string {
  if (/^(?:\xff\xfe|\xfe\xff)/.test(bytes.toString('latin1', 0, 2)) || bytes.subarray(0, 2).includes(0))
    return 'utf-16';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A file that a person saved, as text with plain line feeds, whichever encoding their editor or spreadsheet chose. */
export function readUserText(path: string, mostMegabytes = 100): string {
  const bytes = readUserFile(path, mostMegabytes);
  if (/^(504b0304|d0cf11e0|1f8b)/.test(bytes.toString('hex', 0, 4))) {
    throw new UsageError(`${path} is a workbook or an archive, not text. Save it as plain text or CSV`);
  }
  return iconv
    .decode(bytes, encodingOf(bytes))
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, '\n');
}
