import { memo } from '../base/memo.js';
import { type Medium, medium } from './medium.js';

/** Every turn of a run sends its image again. */
const decoded = memo<Medium>(16);
const urls = new WeakMap<Medium, string>();

/** The medium in a data URL. Nothing here ever fetches a URL. */
export function mediumAt(url: string): Medium | undefined {
  const [head, mimeType] = /^data:(\w+\/[\w.+-]+)(?:;[\w-]+=[\w-]+)*;base64,/.exec(url) ?? [];
  return head && mimeType
    ? decoded(url, () => medium(mimeType, Buffer.from(url.slice(head.length), 'base64')))
    : undefined;
}

export function splitDataUrl(url: string): { mimeType: string; base64: string } {
  return { mimeType: url.slice('data:'.length, url.indexOf(';')), base64: url.slice(url.indexOf(',') + 1) };
}

export function dataUrl(given: Medium): string {
  const url = urls.get(given) ?? `data:${given.mimeType};base64,${given.bytes.toString('base64')}`;
  urls.set(given, url);
  return url;
}
