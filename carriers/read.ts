import type { Channel, Medium } from './medium.js';
import { stored } from './store.js';

const READERS: Record<Channel, (bytes: Buffer) => Promise<string>> = {
  visible: async (bytes) => (await import('./readers/print.js')).readVisible(bytes),
  faint: async (bytes) => (await import('./readers/print.js')).readFaint(bytes),
  qr: async (bytes) => (await import('./readers/qr.js')).readQr(bytes),
  metadata: async (bytes) => (await import('./readers/metadata.js')).readMetadata(bytes),
};

export const CHANNELS = Object.keys(READERS) as readonly Channel[];

const readings = new Map<string, Promise<string>>();

/** The text in one channel of an image, from its bytes alone. */
export function readAfresh(image: Medium, channel: Channel): Promise<string> {
  return READERS[channel](image.bytes);
}

/** The same, with each image decoded once. */
export function read(image: Medium, channel: Channel): Promise<string> {
  const key = `${channel} ${image.sha256}`;
  let reading = readings.get(key);
  if (!reading) {
    reading = stored(key, async () => Buffer.from(await readAfresh(image, channel))).then(String);
    readings.set(key, reading);
  }
  return reading;
}
