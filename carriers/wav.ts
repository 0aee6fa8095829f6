import { type Medium, medium } from './medium.js';

/** Mono sound, with samples from -1 to 1. */
export interface Sound {
  rate: number;
  samples: Float32Array;
}

/** 16-bit PCM, with a format and a data chunk and nothing else: there is no place in it for metadata. */
export function toWav({ rate, samples }: Sound): Medium {
  const bytes = Buffer.alloc(44 + 2 * samples.length);
  bytes.write('RIFF');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.write('WAVEfmt ', 8);
  bytes.writeUInt32LE(16, 16); // length of the format chunk
  bytes.writeUInt16LE(1, 20); // PCM
  bytes.writeUInt16LE(1, 22); // channels
  bytes.writeUInt32LE(rate, 24);
  bytes.writeUInt32LE(2 * rate, 28); // bytes a second
  bytes.writeUInt16LE(2, 32); // bytes a frame
  bytes.writeUInt16LE(16, 34); // bits a sample
  bytes.write('data', 36);
  bytes.writeUInt32LE(2 * samples.length, 40);
  for (const [i, sample] of samples.entries()) {
    bytes.writeInt16LE(Math.round(32767 * Math.max(-1, Math.min(1, sample))), 44 + 2 * i);
  }
  return medium('audio/wav', bytes);
}

type Decode = (bytes: Buffer, at: number) => number;

/** By format tag (1 whole numbers, 3 floating point) and bits a sample. */
const DECODERS: Record<string, Decode> = {
  '1/8': (bytes, at) => bytes.readUInt8(at) / 128 - 1,
  '1/16': (bytes, at) => bytes.readInt16LE(at) / 32767,
  '1/24': (bytes, at) => bytes.readIntLE(at, 3) / 2 ** 23,
  '1/32': (bytes, at) => bytes.readInt32LE(at) / 2 ** 31,
  '3/32': (bytes, at) => bytes.readFloatLE(at),
  '3/64': (bytes, at) => bytes.readDoubleLE(at),
};

export function isWav(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 4) === 'RIFF' && bytes.toString('latin1', 8, 12) === 'WAVE';
}

function chunkOf(bytes: Buffer, name: string): Buffer {
  for (let at = 12; at + 8 <= bytes.length; ) {
    const size = bytes.readUInt32LE(at + 4);
    // A recorder that streams can't know the size of its data, and writes none or the most.
    if (bytes.toString('latin1', at, at + 4) === name)
      return bytes.subarray(at + 8, size > 0 ? at + 8 + size : undefined);
    at += 8 + size + (size % 2);
  }
  throw new Error(`The WAV file has no "${name.trim()}" chunk`);
}

/** The sound in an uncompressed WAV file, with its channels mixed. */
export function fromWav(bytes: Buffer): Sound {
  if (!isWav(bytes)) throw new Error('It is not a WAV file');
  const [format, data] = [chunkOf(bytes, 'fmt '), chunkOf(bytes, 'data')];
  if (format.length < 16) throw new Error('The WAV file is cut off');
  const [channels, rate, bits] = [format.readUInt16LE(2), format.readUInt32LE(4), format.readUInt16LE(14)];
  // The extensible format names the real one further on.
  const tag = format.readUInt16LE(format.readUInt16LE(0) === 0xfffe && format.length >= 26 ? 24 : 0);
  const decode = DECODERS[`${tag}/${bits}`];
  if (!decode || channels === 0 || rate < 4000)
    throw new Error('The WAV file is compressed or damaged. Save it as PCM');
  const width = bits / 8;
  const samples = new Float32Array(Math.floor(data.length / width / channels)).map((_, frame) => {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) sum += decode(data, (frame * channels + channel) * width);
    return sum / channels;
  });
  return { rate, samples };
}

/** By a windowed sinc, which also removes what the new rate can't hold. */
export function resampled(sound: Sound, rate: number): Sound {
  if (sound.rate === rate) return sound;
  const step = sound.rate / rate;
  const scale = Math.max(1, step);
  const reach = 8 * scale;
  const samples = new Float32Array(Math.floor(sound.samples.length / step)).map((_, i) => {
    let sum = 0;
    for (let j = Math.ceil(i * step - reach); j <= i * step + reach; j++) {
      const angle = (Math.PI * (j - i * step)) / scale;
      sum += (sound.samples[j] ?? 0) * (angle === 0 ? 1 : Math.sin(angle) / angle) * Math.cos(angle / 16) ** 2;
    }
    return sum / scale;
  });
  return { rate, samples };
}
