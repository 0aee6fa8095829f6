import type { Channel, Medium } from './medium.js';
import type { Reader } from './read.js';

export interface ChannelReading {
  channel: Channel;
  /** Whether the payload came back. */
  readable: boolean;
  text: string;
}

export type ReadBack = (attachments: readonly Medium[], reader: Reader) => Promise<ChannelReading[]>;
