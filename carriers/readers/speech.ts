import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { messageOf } from '../../base/errors.js';
import { originOfPart } from '../../base/parts/load.js';
import { RATE } from '../speech/log-mel.js';
import { NoRecognizer, weightsFolder } from '../speech/weights.js';
import { fromWav, resampled } from '../wav.js';

/** Each recognizer holds several hundred megabytes. */
const slots = pLimit(Math.min(2, availableParallelism()));
const idle: Worker[] = [];

/** Far more than a busy machine takes, so that only a stuck recognizer runs out of it. */
const secondsAllowedFor = (samples: Float32Array): number => 300 + 10 * Math.ceil(samples.length / RATE);

/** A thread that fails or gives no answer is ended, and the next sound gets a new one. */
async function transcribeIn(thread: Worker, samples: Float32Array): Promise<string> {
  const seconds = secondsAllowedFor(samples);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), seconds * 1000);
  try {
    thread.postMessage(samples);
    const [text] = await once(thread, 'message', { signal: limit.signal });
    idle.push(thread);
    return text;
  } catch (error) {
    void thread.terminate();
    throw limit.signal.aborted ? new Error(`The speech recognizer gave no answer in ${seconds} s`) : error;
  } finally {
    clearTimeout(timer);
    thread.unref();
  }
}

/** What a WAV file says, by a speech recognizer. Throws `NoRecognizer` where it or its weights can't be had. */
export async function readSpeech(bytes: Buffer): Promise<string> {
  const weights = await weightsFolder();
  const runtime = await originOfPart('speech-recognizer').catch((error) => {
    throw new NoRecognizer(messageOf(error));
  });
  const workerData = { weights, runtime };
  const { samples } = resampled(fromWav(bytes), RATE);
  return slots(async () => {
    // In a thread, since a clip takes seconds, and the gateway must go on serving.
    const thread =
      idle.pop() ?? new Worker(new URL('../speech/whisper-thread.js', import.meta.url), { workerData, execArgv: [] });
    thread.ref();
    return transcribeIn(thread, samples);
  });
}
