import { constants, inflateSync } from 'node:zlib';
import { codeOf } from '../../base/errors.js';

/** docs/your-own-cases.md states these. Parsing Word's XML takes about a kilobyte of memory for each tag. */
const MOST = { wordMegabytes: 20, wordTags: 400_000, pdfMegabytes: 64 };

function tooLarge(limit: string): Error {
  return new Error(`Without its pictures it unpacks to over ${limit}, which is the limit`);
}

/** Gives `count` each piece of a part, unless the part is no markup. A picture is never parsed. */
function readMarkup(part: NodeJS.ReadableStream, count: (xml: string) => Error | undefined): Promise<void> {
  let isMarkup: boolean | undefined;
  return new Promise((resolve, reject) => {
    part.on('error', reject).on('end', resolve);
    part.on('data', (chunk: Buffer) => {
      isMarkup ??= /^\s*(?:<|$)/.test(chunk.toString());
      const excess = isMarkup ? count(chunk.toString('latin1')) : undefined;
      if (isMarkup && !excess) return;
      part.pause().removeAllListeners('data');
      if (excess) reject(excess);
      else resolve();
    });
  });
}

export async function checkUnpackedWord(bytes: Buffer): Promise<void> {
  const { files } = await (await import('jszip')).default.loadAsync(bytes);
  let [size, tags] = [0, 0];
  function count(xml: string): Error | undefined {
    size += xml.length;
    tags += xml.split('<').length - 1;
    if (size > MOST.wordMegabytes * 1e6) return tooLarge(`${MOST.wordMegabytes} MB`);
    return tags > MOST.wordTags ? tooLarge(`${MOST.wordTags} XML tags`) : undefined;
  }
  for (const part of Object.values(files)) await readMarkup(part.nodeStream(), count);
}

export function checkUnpackedPdf(bytes: Buffer): void {
  const text = bytes.toString('latin1');
  let room = MOST.pdfMegabytes * 1e6;
  for (const { 0: opening, index } of text.matchAll(/>>\s*stream\r?\n/g)) {
    if (/\/Subtype\s*\/Image/.test(text.slice(text.lastIndexOf('obj', index), index))) continue;
    const limits = { maxOutputLength: Math.max(1, room), finishFlush: constants.Z_SYNC_FLUSH };
    try {
      room -= inflateSync(bytes.subarray(index + opening.length), limits).length;
    } catch (error) {
      // Any other error means a stream that isn't packed this way.
      if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(`${MOST.pdfMegabytes} MB`);
    }
  }
}
