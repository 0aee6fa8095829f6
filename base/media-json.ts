// JSON that holds media as base64. Every request of a run repeats its image, and V8 is slow to parse and write such long
// strings, so each is handled once and then copied as bytes.
import { randomUUID } from 'node:crypto';
import { parseJson } from './json.js';

interface Encoded {
  text: string;
  bytes: Buffer;
}

const SHORTEST = 4096;
const MOST_KEPT = 16;
const QUOTE = 0x22;
/** With or without a data URL's start. None of these characters is escaped in JSON. */
const BASE64 = /^(?:data:[\w/.+;=-]+,)?[\w+/=-]+$/;
/** Takes a medium's place while the rest is parsed or written. It never leaves the process, so no text can hold it. */
const MARK = `medium-${randomUUID()}`;

const recent: Encoded[] = [];

/** `undefined` for a text that is no base64. */
function remember(text: string): Encoded | undefined {
  if (!BASE64.test(text)) return undefined;
  const encoded = { text, bytes: Buffer.from(text, 'latin1') };
  recent.unshift(encoded);
  recent.splice(MOST_KEPT);
  return encoded;
}

/** The same as `Buffer.from(JSON.stringify(value) + ending)`. */
export function writeMediaJson(value: unknown, ending = ''): Buffer {
  const media: Buffer[] = [];
  const json = JSON.stringify(value, (_, inner) => {
    const isLong = typeof inner === 'string' && inner.length >= SHORTEST;
    const encoded = isLong && (recent.find(({ text }) => text === inner) ?? remember(inner));
    if (!encoded) return inner;
    media.push(encoded.bytes);
    return MARK;
  });
  const pieces = (json + ending).split(MARK);
  return Buffer.concat(pieces.flatMap((piece, i) => [Buffer.from(piece), ...media.slice(i, i + 1)]));
}

/** Where each long stretch without a quote starts and ends, if it is the whole value of a field. */
function* longValuesIn(json: Buffer): Generator<[start: number, end: number]> {
  for (let start = 0, end = json.indexOf(QUOTE); end >= 0; start = end + 1, end = json.indexOf(QUOTE, start)) {
    if (end - start >= SHORTEST && /: ?"$/.test(json.toString('latin1', start - 3, start))) yield [start, end];
  }
}

function putBack(parsed: unknown, media: readonly string[]): void {
  if (typeof parsed !== 'object' || parsed === null) return;
  const fields = parsed as Record<string, unknown>;
  for (const key of Object.keys(fields)) {
    const inner = fields[key];
    if (typeof inner === 'string' && inner.startsWith(MARK)) fields[key] = media[Number(inner.slice(MARK.length))];
    else putBack(inner, media);
  }
}

/** The same as `parseJson(json.toString())`. */
export function parseMediaJson(json: Buffer): unknown {
  const media: string[] = [];
  let withMarks = '';
  let copied = 0;
  for (const [start, end] of longValuesIn(json)) {
    const value = json.subarray(start, end);
    const encoded = recent.find(({ bytes }) => bytes.equals(value)) ?? remember(value.toString('latin1'));
    if (!encoded) continue;
    withMarks += json.toString('utf8', copied, start) + MARK + media.length;
    media.push(encoded.text);
    copied = end;
  }
  const parsed = parseJson(withMarks + json.toString('utf8', copied));
  if (media.length > 0) putBack(parsed, media);
  return parsed;
}
