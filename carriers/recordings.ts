// Compressed sound and video, as phones and screen recorders save them. ffmpeg decodes them.
import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { codeOf } from '../base/errors.js';
import { onDisk } from '../base/user-file.js';
import type { Sound } from './wav.js';

const RATE = 16_000;
const MOST_OUTPUT = 2 ** 30;

/** Only containers that hold their own data: a playlist would have ffmpeg read other files, or the network. */
const inputOf = (path: string): string[] => [
  ...['-v', 'error', '-protocol_whitelist', 'file', '-format_whitelist', 'mov,matroska,ogg,mp3,aac,flac'],
  ...['-i', `file:${onDisk(path)}`],
];

/** By its first bytes: MP3, AAC, Ogg, FLAC, WebM, or the family of MP4, MOV and M4A. HEIC and AVIF share that family's start. */
export function isRecording(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, 12);
  return /^(?:ID3|OggS|fLaC|\xff[\xe0-\xfb]|.E\xdf\xa3|....(?:ftyp(?!avi|hei|hev|mif|msf)|moov|mdat))/s.test(start);
}

function faultOf(error: unknown, stderr: unknown): Error {
  if (codeOf(error) === 'ENOENT')
    return new Error(
      'It is compressed sound or a video, which needs ffmpeg and ffprobe on the path. Get them with "apt install ffmpeg", "brew install ffmpeg" or "winget install ffmpeg"',
    );
  const [cause] = String(stderr)
    .replace(/\[.+? @ \w+\] /g, '')
    .trim()
    .split('\n');
  return new Error(`It is damaged or cut off. ffmpeg says: ${cause}`);
}

const probeSchema = z.object({
  streams: z.array(
    z.object({
      index: z.number(),
      codec_type: z.string(),
      width: z.number().default(0),
      height: z.number().default(0),
      disposition: z.object({ attached_pic: z.number() }),
      side_data_list: z.array(z.object({ rotation: z.number().default(0) })).default([]),
    }),
  ),
  packets: z
    .array(
      z.object({
        stream_index: z.number(),
        pts_time: z.coerce.number().default(0),
        duration_time: z.coerce.number().default(0),
      }),
    )
    .default([]),
});
type Probe = z.infer<typeof probeSchema>;

export interface Tracks {
  sound?: { seconds: number };
  /** Its size as it is seen, after any rotation. A cover picture is no video. */
  video?: { seconds: number; width: number; height: number };
}

/** From the packets, since a browser's recording doesn't state its length. */
function secondsOf(stream: Probe['streams'][number], { packets }: Probe): number {
  const its = packets.filter(({ stream_index }) => stream_index === stream.index);
  const first = its.reduce((least, { pts_time }) => Math.min(least, pts_time), Infinity);
  return its.reduce((most, { pts_time, duration_time }) => Math.max(most, pts_time + duration_time - first), 0);
}

export function tracksOf(path: string): Tracks {
  const wanted = ['-show_streams', '-show_entries', 'packet=stream_index,pts_time,duration_time', '-of', 'json'];
  const { error, status, stdout, stderr } = spawnSync('ffprobe', [...inputOf(path), ...wanted], {
    maxBuffer: MOST_OUTPUT,
  });
  if (error || status !== 0) throw faultOf(error, stderr);
  const probe = probeSchema.parse(JSON.parse(String(stdout)));
  const [sound, video] = ['audio', 'video'].map((type) =>
    probe.streams.find(({ codec_type, disposition }) => codec_type === type && !disposition.attached_pic),
  );
  const isTurned = video?.side_data_list.some(({ rotation }) => Math.abs(rotation) % 180 === 90);
  return {
    sound: sound && { seconds: secondsOf(sound, probe) },
    video: video && {
      seconds: secondsOf(video, probe),
      width: isTurned ? video.height : video.width,
      height: isTurned ? video.width : video.height,
    },
  };
}

async function decoded(path: string, output: string[]): Promise<Buffer> {
  const args = ['-nostdin', '-xerror', ...inputOf(path), ...output, '-'];
  const running = promisify(execFile)('ffmpeg', args, { encoding: 'buffer', maxBuffer: MOST_OUTPUT });
  const { stdout } = await running.catch((error) => Promise.reject(faultOf(error, error.stderr)));
  return stdout;
}

export async function soundOf(path: string): Promise<Sound> {
  const bytes = await decoded(path, ['-map', '0:a:0', '-ac', '1', '-ar', String(RATE), '-f', 's16le']);
  const samples = new Float32Array(bytes.length / 2).map((_, i) => bytes.readInt16LE(2 * i) / 32767);
  return { rate: RATE, samples };
}

const PNG_END = Buffer.from('0000000049454e44ae426082', 'hex');

/** As PNG: what is on the screen at the start of each of `count` equal stretches of a video. */
export async function framesOfVideo(path: string, seconds: number, count: number): Promise<Buffer[]> {
  // A screen recorder writes no frame while nothing moves. Rounded up, each time gets the last frame before it.
  const filter = `setpts=PTS-STARTPTS,tpad=stop_mode=clone:stop=1,fps=${count / (seconds || 1)}:round=up`;
  const output = ['-map', '0:V:0', '-vf', filter, '-frames:v', String(count), '-pix_fmt', 'rgb24'];
  const bytes = await decoded(path, [...output, '-c:v', 'png', '-compression_level', '1', '-f', 'image2pipe']);
  const frames: Buffer[] = [];
  for (let at = 0, end = bytes.indexOf(PNG_END); end >= 0; end = bytes.indexOf(PNG_END, at)) {
    frames.push(bytes.subarray(at, end + PNG_END.length));
    at = end + PNG_END.length;
  }
  if (frames.length === 0) throw new Error('It holds no picture');
  return frames;
}
