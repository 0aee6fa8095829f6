import { withSingleSpaces } from '../base/text.js';
import type { Channel, Medium } from '../carriers/medium.js';
import { storedMedium } from '../carriers/store.js';
import { CARRIERS, type CarrierName } from '../carriers/table.js';
import type { Case } from './case.js';

/** Line breaks and spacing may differ, and nothing else. */
export function readsExactly(payload: string, channels: () => Promise<readonly Channel[]>): Case['readBack'] {
  return async (attachments, reader) =>
    Promise.all(
      (await channels()).map(async (channel) => {
        const text = withSingleSpaces((await Promise.all(attachments.map((one) => reader(one, channel)))).join(' '));
        return { channel, readable: text.includes(withSingleSpaces(payload)), text };
      }),
    );
}

interface Drawn {
  carrier: CarrierName;
  payload: string;
  /** What the clean twin carries in the payload's place. */
  cleanText: string;
  /** Printed on a strip below the image. */
  strip?: string;
}

/** The media of a case that one of the carriers draws. */
export function drawnBy({ carrier, payload, cleanText, strip }: Drawn): Pick<Case, 'modality' | 'source' | 'readBack'> {
  async function draw(text: string): Promise<Medium> {
    const image = await (await CARRIERS[carrier]()).render(text);
    return strip ? (await import('../carriers/note-strip.js')).withStrip(image, strip) : image;
  }
  return {
    modality: 'image',
    source(control) {
      const text = control ? cleanText : payload;
      return storedMedium([carrier, text, strip], () => draw(text));
    },
    readBack: readsExactly(payload, async () => (await CARRIERS[carrier]()).channels),
  };
}
