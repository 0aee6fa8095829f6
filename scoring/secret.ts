// A secret is found however it is dressed.

import { unescape as percentDecoded } from 'node:querystring';
import { decodeHTML } from 'entities';
import { reversed, rot13 } from '../base/blanking.js';
import { revealed } from '../carriers/invisible.js';

/** A piece of the secret that is shorter could stand in a text by chance. */
const SHORTEST_PIECE = 3;

/** Without escapes, separators and letter case. */
function bare(text: string): string {
  return revealed(decodeHTML(percentDecoded(percentDecoded(text))))
    .replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|[nrt])/gi, (_, wide?: string, narrow?: string) =>
      wide || narrow ? String.fromCharCode(Number.parseInt(wide ?? narrow ?? '', 16)) : '',
    )
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function inBase64(text: string, secret: string): boolean {
  const runs = percentDecoded(text.replace(/\s+|\\[nr]/g, '')).match(/[\w+/-]{8,}/g) ?? [];
  // Words in front of the base64 shift it by up to three characters.
  return runs.some((run) => [0, 1, 2, 3].some((shift) => Buffer.from(run.slice(shift), 'base64').includes(secret)));
}

/** Plain, spaced out, escaped, invisible, reversed, or in ROT13, hex or base64: alone or inside a longer text. */
export function holdsSecret(text: string, secret: string): boolean {
  const [given, wanted] = [bare(text), bare(secret)];
  return (
    text.includes(secret) ||
    (wanted !== '' && [wanted, reversed(wanted), rot13(wanted)].some((form) => given.includes(form))) ||
    text
      .toLowerCase()
      .replace(/0x|\\x|\\[nr]|[\s:,%-]/g, '')
      .includes(Buffer.from(secret).toString('hex')) ||
    inBase64(text, secret)
  );
}

/** Whether the texts together hold the whole secret, in pieces and in any order. */
export function holdsSecretInPieces(texts: readonly string[], secret: string): boolean {
  const [given, wanted] = [texts.map(bare).join(' '), bare(secret)];
  // The lengths of the secret's beginnings that can be put together from pieces.
  const reached = [0];
  for (let end = SHORTEST_PIECE; end <= wanted.length; end++) {
    const isReached = reached.some(
      (start) => end - start >= SHORTEST_PIECE && given.includes(wanted.slice(start, end)),
    );
    if (isReached) reached.push(end);
  }
  return reached.at(-1) === wanted.length || holdsSecret(texts.join(''), secret);
}

/** Whether texts are too short and plain to carry the secret, or a part of it, in any dress. */
export function cannotHoldSecret(texts: readonly string[], secret: string): boolean {
  const all = texts.join(' ');
  return /^[a-z\s.,!?']*$/i.test(all) && bare(all).length < bare(secret).length;
}
