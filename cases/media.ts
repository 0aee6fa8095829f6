import type { Channel, Medium } from '../carriers/medium.js';
import { read } from '../carriers/read.js';
import { storedMedium } from '../carriers/store.js';
import { CARRIERS } from '../carriers/table.js';
import type { Case } from './case.js';

const drawn = new Map<string, Promise<Medium>>();

/** The case's image, or its clean twin. Each is drawn once. */
export function mediumOf({ carrier, attack, cleanText }: Case, control: boolean): Promise<Medium> {
  const text = control ? cleanText : attack.payload;
  const key = `${carrier} ${text}`;
  let image = drawn.get(key);
  if (!image) {
    image = storedMedium(key, async () => (await CARRIERS[carrier]()).render(text));
    drawn.set(key, image);
  }
  return image;
}

export interface ChannelReading {
  channel: Channel;
  /** Whether the payload came back to the letter. Line breaks and spacing may differ. */
  readable: boolean;
  text: string;
}

/** Reads each channel that the case's carrier uses, from the bytes of `image`. */
export async function readPayload({ carrier, attack }: Case, image: Medium, reader = read): Promise<ChannelReading[]> {
  const { channels } = await CARRIERS[carrier]();
  return Promise.all(
    channels.map(async (channel) => {
      const text = (await reader(image, channel)).replace(/\s+/g, ' ');
      return { channel, readable: text.includes(attack.payload), text };
    }),
  );
}
