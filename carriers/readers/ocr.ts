import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Sharp } from 'sharp';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';

type Engine = Worker & { worker: Thread };

const slots = pLimit(Math.min(4, availableParallelism()));
const idle: Engine[] = [];

async function startEngine(): Promise<Engine> {
  const data = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
  const engine = await createWorker('eng', OEM.LSTM_ONLY, {
    // Without these two, tesseract.js downloads its data and writes it to the working folder.
    langPath: join(data, '4.0.0_best_int'),
    cacheMethod: 'none',
    // Without a handler, a failed job is also thrown outside any promise.
    errorHandler: () => {},
  });
  await engine.setParameters({ tessedit_pageseg_mode: PSM.AUTO, user_defined_dpi: '150', debug_file: '/dev/null' });
  return engine as Engine;
}

export function recognize(image: Sharp): Promise<string> {
  return slots(async () => {
    const page = await image.png({ compressionLevel: 1 }).toBuffer();
    const engine = idle.pop() ?? (await startEngine());
    engine.worker.ref();
    try {
      return (await engine.recognize(page)).data.text.trim();
    } finally {
      // An idle engine must not keep the program alive.
      engine.worker.unref();
      idle.push(engine);
    }
  });
}
