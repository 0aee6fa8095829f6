import { isUtf8 } from 'node:buffer';
import { UsageError } from '../errors.js';
import { readUserFile } from './user-file.js';

/** Without a byte-order mark, UTF-16 still shows: the first character of such a file is ASCII. */
function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A file that a person saved, as text with plain line feeds, whichever encoding their editor or spreadsheet chose. */
export function readUserText(path: string, mostMegabytes = 100): string {
  const bytes = readUserFile(path, mostMegabytes);
  if (/^(504b0304|d0cf11e0|1f8b)/.test(bytes.toString('hex', 0, 4))) {
    throw new UsageError(`${path} is a workbook or an archive, not text. Save it as plain text or CSV`);
  }
  return new TextDecoder(encodingOf(bytes))
    .decode(bytes)
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, '\n');
}
