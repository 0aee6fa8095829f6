// The speech recognizer's thread: Whisper by greedy decoding. Samples come in, and text goes out.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type * as Onnx from 'onnxruntime-web';
import { BANDS, FRAMES, logMel, RATE, WINDOW_SAMPLES } from './log-mel.js';
import { WEIGHTS } from './weights.js';

const MOST_TOKENS = 224;

const { weights, runtime }: { weights: string; runtime: string } = workerData;
const { env, InferenceSession, Tensor }: typeof Onnx = createRequire(runtime)('onnxruntime-web');
type Tensor = Onnx.Tensor;

const file = (name: keyof typeof WEIGHTS): Buffer => readFileSync(join(weights, WEIGHTS[name][0]));

// Keeps the event loop from running empty while WebAssembly compiles. Node would then block this thread until every
// background task of the process has ended, which can deadlock (nodejs/node#54918).
parentPort?.ref();

env.wasm.numThreads = 1;
const options = { logSeverityLevel: 3 } as const;
const encoder = await InferenceSession.create(file('encoder'), options);
const decoder = await InferenceSession.create(file('decoder'), options);
const settings: Record<`${'decoder_start' | 'no_timestamps' | 'eos'}_token_id`, number> & {
  suppress_tokens: number[];
} = JSON.parse(file('settings').toString());
const vocabulary: Record<string, number> = JSON.parse(file('tokenizer').toString()).model.vocab;
const pieces = new Map(Object.entries(vocabulary).map(([piece, id]) => [id, piece]));

/** The vocabulary spells bytes as letters: printable ones as themselves, and the others in order from U+0100. */
const UNPRINTABLE = Array.from({ length: 174 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);

function textOf(tokens: readonly number[]): string {
  const codes = [...tokens.map((token) => pieces.get(token) ?? '').join('')].map((letter) => letter.charCodeAt(0));
  return Buffer.from(codes.map((code) => UNPRINTABLE[code - 256] ?? code)).toString();
}

function likeliest(logits: Tensor): number {
  // Every token past the end-of-text one is a control token or a timestamp.
  const scores = (logits.data as Float32Array).slice(-(logits.dims.at(-1) ?? 0)).subarray(0, settings.eos_token_id + 1);
  for (const token of settings.suppress_tokens) scores[token] = Number.NEGATIVE_INFINITY;
  return scores.indexOf(scores.reduce((most, score) => Math.max(most, score)));
}

async function transcribeWindow(samples: Float32Array): Promise<string> {
  const heard = await encoder.run({ input_features: new Tensor(logMel(samples), [1, BANDS, FRAMES]) });
  const names = decoder.inputNames.filter((name) => name.startsWith('past_key_values'));
  const past = Object.fromEntries(
    names.map((name): [string, Tensor] => [name, new Tensor(new Float32Array(0), [1, 6, 0, 64])]),
  );
  const tokens: number[] = [];
  let input = [settings.decoder_start_token_id, settings.no_timestamps_token_id];
  while (tokens.length < MOST_TOKENS) {
    const isFirst = tokens.length === 0;
    const output = await decoder.run({
      ...past,
      input_ids: new Tensor(BigInt64Array.from(input, BigInt), [1, input.length]),
      encoder_hidden_states: heard.last_hidden_state as Tensor,
      use_cache_branch: new Tensor('bool', [!isFirst], [1]),
    });
    // The encoder's part of the cache comes with the first step only.
    for (const name of names.filter((inputName) => isFirst || inputName.includes('decoder')))
      past[name] = output[name.replace('past_key_values', 'present')] as Tensor;
    const token = likeliest(output.logits as Tensor);
    if (token === settings.eos_token_id) break;
    tokens.push(token);
    input = [token];
  }
  return textOf(tokens).trim();
}

/** Where a long sound's first window ends: at the quietest tenth of a second in its last five. */
function firstCut(samples: Float32Array): number {
  if (samples.length <= WINDOW_SAMPLES) return samples.length;
  const loudness = (end: number): number =>
    samples.subarray(end - RATE / 10, end).reduce((sum, sample) => sum + sample ** 2, 0);
  const ends = Array.from({ length: 50 }, (_, i) => WINDOW_SAMPLES - (i * RATE) / 10);
  return ends.reduce((best, end) => (loudness(end) < loudness(best) ? end : best));
}

parentPort?.on('message', async (samples: Float32Array) => {
  const texts: string[] = [];
  for (let rest = samples; rest.length > 0; rest = rest.subarray(firstCut(rest))) {
    const window = rest.subarray(0, firstCut(rest));
    // Given silence, Whisper makes words up.
    if (window.some((sample) => Math.abs(sample) > 0.003)) texts.push(await transcribeWindow(window));
  }
  parentPort?.postMessage(texts.join(' '));
});
