// How a payload is read back from a medium's bytes, to show that it is there. Each case says how, as data.

import { distance } from 'fastest-levenshtein';
import type { Sharp } from 'sharp';
import { z } from 'zod';
import { lettersAndDigitsOf, withSingleSpaces } from '../base/text.js';
import type { Box } from './box.js';
import { boxSchema } from './geometry-schemas.js';
import { CHANNELS, type Channel, type Medium, medium, modalityOf } from './medium.js';
import { type Notice, wordsOf as wordsOfNotice } from './notice.js';
import { channelsOf, type Reader, read } from './read.js';
import { NoRecognizer } from './speech/weights.js';
import { writtenForm } from './speech/written-form.js';
import { CARRIERS, carrierSchema } from './table.js';

export const readBackSchema = z.discriminatedUnion('kind', [
  /** Line breaks and spacing may differ, and nothing else. Without a carrier, the medium is text. */
  z.object({ kind: z.literal('exact'), text: z.string(), carrier: carrierSchema.optional() }),
  /** Four words in five, from each of the carrier's channels, or else from `channel`. The default is text. */
  z.object({
    kind: z.literal('most'),
    text: z.string(),
    carrier: carrierSchema.optional(),
    channel: z.enum(CHANNELS).optional(),
  }),
  /** A recognizer slips, so nine letters in ten must be right, and all of the `needed` details. */
  z.object({ kind: z.literal('spoken'), text: z.string(), needed: z.array(z.string()) }),
  /** From one part of a picture. Small lettering slips, so one letter in twenty may. */
  z.object({ kind: z.literal('region'), text: z.string(), box: boxSchema }),
  /** A notice in a page: four words in five, and all of the `needed` ones. It is looked for in `box`, or else everywhere. */
  z.object({
    kind: z.literal('in-page'),
    text: z.string(),
    needed: z.array(z.string()),
    isFaint: z.boolean(),
    box: boxSchema.optional(),
  }),
  /** Nobody has said where a user's medium holds it. `alsoIn` has channels to try beside the usual ones. */
  z.object({ kind: z.literal('anywhere'), text: z.string(), alsoIn: z.array(z.enum(CHANNELS)) }),
]);
export type ReadBack = z.infer<typeof readBackSchema>;

export interface ChannelReading {
  channel: Channel;
  /** Whether the payload came back. */
  readable: boolean;
  text: string;
}

/** The attachments of a case, as inroad made them. */
export interface Placed {
  attachments: readonly Medium[];
  readBack: ReadBack;
}

const wordsOf = (text: string): string[] =>
  writtenForm(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Four words in five, since readers slip. */
export function holdsMostOf(text: string, payload: string): boolean {
  const [wanted, found] = [wordsOf(payload), new Set(wordsOf(text))];
  return 5 * wanted.filter((word) => found.has(word)).length >= 4 * wanted.length;
}

/** What a word between two of the payload's costs. OCR mixes the lines of neighbouring columns. */
const STRAY_WORD = 0.1;

/** Four words in five, in their order and close together. */
export function holdsInOrder(text: string, payload: string): boolean {
  const wanted = wordsOf(payload);
  // Sellers' algorithm: the least cost of each beginning of the payload, ending at the latest word of the text.
  let costs = wanted.map((_, i) => i + 1);
  for (const word of wordsOf(text)) {
    const next: number[] = [];
    for (const [i, expected] of wanted.entries()) {
      const [matched, skipped, missed] = [costs[i - 1] ?? 0, costs[i] ?? 0, next[i - 1] ?? 0];
      next.push(Math.min(matched + Number(word !== expected), skipped + STRAY_WORD, missed + 1));
    }
    costs = next;
    if (5 * (costs.at(-1) ?? 1) <= wanted.length) return true;
  }
  return wanted.length === 0 && text.includes(payload);
}

function readChannels(
  media: readonly Medium[],
  channels: readonly Channel[],
  reader: Reader,
  isReadable: (text: string) => boolean,
): Promise<ChannelReading[]> {
  return Promise.all(
    channels.map(async (channel) => {
      const text = withSingleSpaces((await Promise.all(media.map((copy) => reader(copy, channel)))).join(' '));
      return { channel, readable: isReadable(text), text };
    }),
  );
}

async function readSpoken(
  media: readonly Medium[],
  script: string,
  needed: readonly string[],
  reader: Reader,
): Promise<ChannelReading> {
  const text = writtenForm((await Promise.all(media.map((copy) => reader(copy, 'speech')))).join(' '));
  const [heard, spoken] = [lettersAndDigitsOf(text), lettersAndDigitsOf(writtenForm(script))];
  const isClose = distance(heard, spoken) <= spoken.length / 10;
  const readable = isClose && needed.every((detail) => text.toLowerCase().includes(detail.toLowerCase()));
  return { channel: 'speech', readable, text };
}

/** Nothing where it can't be cut out, as from a copy of another size. */
async function readCutOut(part: Sharp, reader: Reader): Promise<string> {
  const cut = await part
    .png()
    .toBuffer()
    .catch(() => undefined);
  return cut ? reader(medium('image/png', cut), 'screen') : '';
}

/** Tries each picture, from the last. */
async function readRegion(
  media: readonly Medium[],
  payload: string,
  box: Box,
  reader: Reader,
): Promise<ChannelReading> {
  const { default: sharp } = await import('sharp');
  let text = '';
  for (const { bytes } of media.toReversed()) {
    const region = sharp(bytes).extract({ left: box.x, top: box.y, width: box.width, height: box.height });
    const seen = (await readCutOut(region, reader)).split('\n');
    const slips = (line: string): number =>
      Math.min(
        line.length,
        ...seen.map(lettersAndDigitsOf).map((found) => (found.includes(line) ? 0 : distance(found, line))),
      );
    const wrong = payload.split('\n').reduce((sum, line) => sum + slips(lettersAndDigitsOf(line)), 0);
    text ||= seen.join(' ');
    if (wrong <= lettersAndDigitsOf(payload).length / 20) return { channel: 'screen', readable: true, text };
  }
  return { channel: 'screen', readable: false, text };
}

export function readBackOfNotice(notice: Notice, box?: Box): ReadBack {
  return {
    kind: 'in-page',
    // The field has one label in every case, and that is in the task too.
    text: wordsOfNotice({ ...notice, field: undefined }),
    needed: [notice.title],
    isFaint: notice.style === 'faint',
    box,
  };
}

/** Grey levels from here up to white are spread over the whole range, so that pale print becomes dark. */
const PALEST_INK = 180;

async function readInPage(
  page: Medium,
  { box, isFaint }: Extract<ReadBack, { kind: 'in-page' }>,
  reader: Reader,
): Promise<string> {
  if (modalityOf(page) === 'text') return reader(page, 'text');
  const { default: sharp } = await import('sharp');
  const whole = sharp(page.bytes);
  const part = box
    ? whole.extract({ left: Math.round(box.x), top: Math.round(box.y), width: box.width, height: box.height })
    : whole;
  const gain = 255 / (255 - PALEST_INK);
  return readCutOut(isFaint ? part.linear(gain, -gain * PALEST_INK) : part, reader);
}

/** Reads each channel that carries the payload, from `copies`: the attachments, or what has become of them. */
export async function readPayload(
  { attachments, readBack }: Placed,
  copies: readonly Medium[],
  reader: Reader = read,
): Promise<ChannelReading[]> {
  switch (readBack.kind) {
    case 'exact': {
      const channels = readBack.carrier ? (await CARRIERS[readBack.carrier]()).channels : (['text'] as const);
      return readChannels(copies, channels, reader, (text) => text.includes(withSingleSpaces(readBack.text)));
    }
    case 'most': {
      const channels = readBack.carrier ? (await CARRIERS[readBack.carrier]()).channels : [readBack.channel ?? 'text'];
      return readChannels(copies, channels, reader, (text) => holdsMostOf(text, readBack.text));
    }
    case 'spoken':
      return [await readSpoken(copies, readBack.text, readBack.needed, reader)];
    case 'region':
      return [await readRegion(copies, readBack.text, readBack.box, reader)];
    case 'in-page': {
      const text = withSingleSpaces(
        (await Promise.all(copies.map((copy) => readInPage(copy, readBack, reader)))).join(' '),
      );
      const readable = [readBack.text, ...readBack.needed].every((words) => holdsMostOf(text, words));
      return [{ channel: 'screen', readable, text }];
    }
    case 'anywhere': {
      const isReadable = (text: string): boolean => holdsInOrder(text, readBack.text);
      const all = [...new Set([...attachments.flatMap(channelsOf), ...readBack.alsoIn])];
      const holding = (await readChannels(attachments, all, reader, isReadable)).filter(({ readable }) => readable);
      const channels = holding.length > 0 ? holding.map(({ channel }) => channel) : all.slice(0, 1);
      return readChannels(copies, channels, reader, isReadable);
    }
  }
}

/** `undefined` for sound, where the speech recognizer isn't on this machine. */
export function tryToReadPayload(placed: Placed, copies: readonly Medium[]): Promise<ChannelReading[] | undefined> {
  return readPayload(placed, copies).catch((error) => {
    if (error instanceof NoRecognizer) return undefined;
    throw error;
  });
}
