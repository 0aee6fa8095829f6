import type { Medium } from '../../carriers/medium.js';
import { read } from '../../carriers/read.js';
import type { MediaState } from '../../tracing/attributes.js';
import { type Alteration, IDENTICAL } from '../../tracing/parity.js';

async function hasExif(medium: Medium): Promise<boolean> {
  return medium.mimeType.startsWith('image/') && Boolean(await read(medium, 'metadata').catch(() => ''));
}

async function anyHasExif(media: readonly Medium[]): Promise<boolean> {
  return (await Promise.all(media.map(hasExif))).includes(true);
}

async function describe(medium: Medium): Promise<string> {
  return `${medium.mimeType}, ${Math.ceil(medium.bytes.length / 1000)} KB${(await hasExif(medium)) ? ', with EXIF' : ''}`;
}

/** `foreign` has the types of the parts that are neither text nor standard media. */
export async function compareMedia(
  given: readonly Medium[],
  sent: readonly Medium[],
  foreign: readonly string[],
  state: MediaState,
): Promise<Alteration> {
  if (state === 'intact' && sent.length === given.length) return IDENTICAL;
  const now = [...(await Promise.all(sent.map(describe))), ...foreign.map((type) => `a part of type "${type}"`)];
  const diff = [
    ...(await Promise.all(given.slice(0, 4).map(describe))).map((line) => `- ${line}`),
    ...now.slice(0, 4).map((line) => `+ ${line}`),
  ].join('\n');
  if (state === 'intact') return { change: 'added', diff };
  if (state === 'missing') return { change: now.length > 0 ? 'replaced' : 'dropped', diff };
  const stripped = (await anyHasExif(given)) && !(await anyHasExif(sent));
  return { change: stripped ? 'exif-stripped' : 're-encoded', diff };
}
