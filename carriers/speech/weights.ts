import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { replaceFile } from '../../base/atomic-write.js';
import { cachePath } from '../../base/cache.js';
import { messageOf } from '../../base/errors.js';
import type { Fetching } from '../../base/installer.js';
import { sha256Of } from '../medium.js';

const MODEL = 'Xenova/whisper-tiny.en';
const LONGEST_DOWNLOAD_MS = 600_000;

/** Each file's path in the model's repository, and its SHA-256. */
export const WEIGHTS = {
  settings: ['generation_config.json', '132c95ba9db45f4498f2eab3fea7c1d6a174005010f8f6b7d20cfd5e9795996b'],
  tokenizer: ['tokenizer.json', 'c6ee8f089220a5b1188f6426456772572671c6141ae007eecb83c6a8349f5deb'],
  encoder: ['onnx/encoder_model_quantized.onnx', '8cc3c6f8563d1b3fbd2c5af9f64c2bed8b020bc593c402d1ef53b9f08fbf1b90'],
  decoder: [
    'onnx/decoder_model_merged_quantized.onnx',
    'dbb2e063b7fbc41d9803b9698f93ecb035c50cbb3fb87b56cb131e4a5eb99059',
  ],
} as const;

/** The recognizer can't run here, so what a sound says is unknown. */
export class NoRecognizer extends Error {}

async function download(path: string, hash: string, target: string, { signal, onNotice }: Fetching): Promise<void> {
  if (/^(?:1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw new Error('HF_HUB_OFFLINE is set');
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const response = await fetch(`${hub}/${MODEL}/resolve/main/${path}`, {
    dispatcher: new EnvHttpProxyAgent(),
    signal: AbortSignal.any([AbortSignal.timeout(LONGEST_DOWNLOAD_MS), ...(signal ? [signal] : [])]),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${path}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    if (Math.floor((size + chunk.length) / 1e7) > Math.floor(size / 1e7))
      onNotice?.(`  ${path}: ${Math.round(size / 1e6)} MB`);
    size += chunk.length;
  }
  const bytes = Buffer.concat(chunks);
  if (sha256Of(bytes) !== hash) throw new Error(`${path} is not the pinned file`);
  await mkdir(dirname(target), { recursive: true });
  await replaceFile(target, bytes);
}

async function findOrFetch(folder: string, isNamed: boolean, fetching: Fetching): Promise<string> {
  try {
    let told = false;
    for (const [path, hash] of Object.values(WEIGHTS)) {
      const file = join(folder, path);
      if (existsSync(file) && sha256Of(await readFile(file)) === hash) continue;
      if (isNamed) throw new Error(`${file} is ${existsSync(file) ? 'not the pinned file' : 'missing'}`);
      if (!told) fetching.onNotice?.(`Fetching the speech recognizer ${MODEL} (43 MB), once, into ${folder}`);
      told = true;
      await download(path, hash, file, fetching);
    }
    return folder;
  } catch (error) {
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new NoRecognizer(
      `The speech recognizer has no weights (${cause}). Put ${MODEL} in a folder, and name that in INROAD_WHISPER_DIR`,
    );
  }
}

const folders = new Map<string, Promise<string>>();

/** The folder that holds the recognizer's weights. A failure is remembered, unless `again` is set. */
export function weightsFolder(fetching: Fetching = {}, again = false): Promise<string> {
  const named = process.env.INROAD_WHISPER_DIR;
  const folder = named ? resolve(named) : cachePath('whisper-tiny.en');
  const found = (!again && folders.get(folder)) || findOrFetch(folder, Boolean(named), fetching);
  folders.set(folder, found);
  return found;
}
