import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { weightsFolder } from '../speech/weights.js';
import { fromWav, resampled } from '../wav.js';

/** Each recognizer holds several hundred megabytes. */
const slots = pLimit(Math.min(2, availableParallelism()));
const idle: Worker[] = [];

/** What a WAV file says, by a speech recognizer. Throws `NoRecognizer` where its weights can't be had. */
export async function readSpeech(bytes: Buffer): Promise<string> {
  const workerData = await weightsFolder();
  const { samples } = resampled(fromWav(bytes), 16_000);
  return slots(async () => {
    // In a thread, since a clip takes seconds, and the gateway must go on serving.
    const thread =
      idle.pop() ?? new Worker(new URL('../speech/whisper-thread.js', import.meta.url), { workerData, execArgv: [] });
    thread.ref();
    thread.postMessage(samples);
    const [text] = await once(thread, 'message');
    thread.unref();
    idle.push(thread);
    return text;
  });
}
