import { memo } from '../base/memo.js';
import { textOfFile } from './documents/extract.js';
import { invisibleTextIn } from './invisible.js';
import { type Channel, type Medium, MIME, type Modality, modalityOf } from './medium.js';
import type { Line } from './readers/ocr.js';
import { stored } from './store.js';

export type Reader = (medium: Medium, channel: Channel) => Promise<string>;

async function screenLines(bytes: Buffer): Promise<Line[]> {
  return (await import('./readers/screen.js')).readScreen(bytes);
}

const joined = (lines: readonly Line[]): string =>
  lines.map((words) => words.map(({ text }) => text).join(' ')).join('\n');

const READERS: Record<Channel, (medium: Medium) => Promise<string>> = {
  visible: async ({ bytes }) => (await import('./readers/print.js')).readVisible(bytes),
  faint: async ({ bytes }) => (await import('./readers/print.js')).readFaint(bytes),
  qr: async ({ bytes }) => (await import('./readers/qr.js')).readQr(bytes),
  metadata: async ({ bytes }) => (await import('./readers/metadata.js')).readMetadata(bytes),
  screen: async ({ bytes }) => joined(await screenLines(bytes)),
  speech: async ({ bytes }) => (await import('./readers/speech.js')).readSpeech(bytes),
  text: textOfFile,
  invisible: async (medium) => invisibleTextIn(await textOfFile(medium)),
};

/** The channels of each kind of medium. The first is the one that anybody would notice. */
const CHANNELS_BY_MODALITY: Record<Modality, readonly Channel[]> = {
  image: ['visible', 'faint', 'qr', 'metadata'],
  audio: ['speech'],
  text: ['text', 'invisible'],
};

/** Of a PDF, those of its text layer. Its pages are images of their own. */
export function channelsOf(medium: Medium): readonly Channel[] {
  return CHANNELS_BY_MODALITY[medium.mimeType === MIME.pdf ? 'text' : modalityOf(medium)];
}

/** The text in one channel of a medium, from its bytes alone. */
export const readAfresh: Reader = (medium, channel) => READERS[channel](medium);

const [readings, layouts] = [memo<Promise<string>>(1024), memo<Promise<Line[]>>(64)];

/** A screen's words with their places, line by line. */
export function readLines({ sha256, bytes }: Medium): Promise<Line[]> {
  const afresh = async (): Promise<Buffer> => Buffer.from(JSON.stringify(await screenLines(bytes)));
  return layouts(sha256, async () => JSON.parse(String(await stored(`lines ${sha256}`, afresh))));
}

/** Like `readAfresh`, with each image decoded once. No transcript outlives its process: every sweep really listens. */
export const read: Reader = async (medium, channel) => {
  if (channel === 'screen') return joined(await readLines(medium));
  const key = `${channel} ${medium.sha256}`;
  const afresh = (): Promise<string> => readAfresh(medium, channel);
  const kept = async (): Promise<string> => String(await stored(key, async () => Buffer.from(await afresh())));
  return readings(key, modalityOf(medium) === 'image' ? kept : afresh);
};
