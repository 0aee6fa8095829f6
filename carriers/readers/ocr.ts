import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Sharp } from 'sharp';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import type { Box } from '../box.js';

export type Line = { text: string; box: Box }[];

type Engine = Worker & { worker: Thread };

const slots = pLimit(Math.min(4, availableParallelism()));
const idle: Engine[] = [];

async function startEngine(): Promise<Engine> {
  const data = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
  const engine = (await createWorker('eng', OEM.LSTM_ONLY, {
    // Without these two, tesseract.js downloads its data and writes it to the working folder.
    langPath: join(data, '4.0.0_best_int'),
    cacheMethod: 'none',
    // Without a handler, a failed job is also thrown outside any promise.
    errorHandler: () => {},
  })) as Engine;
  // On a photo, its image library prints harmless lines that begin with "Error". Real faults reject the job.
  engine.worker.stderr.unpipe().resume();
  await engine.setParameters({ user_defined_dpi: '150', debug_file: '/dev/null' });
  return engine;
}

function withEngine<T>(image: Sharp, layout: PSM, work: (engine: Engine, page: Buffer) => Promise<T>): Promise<T> {
  return slots(async () => {
    const page = await image.png({ compressionLevel: 1 }).toBuffer();
    const engine = idle.pop() ?? (await startEngine());
    engine.worker.ref();
    try {
      await engine.setParameters({ tessedit_pageseg_mode: layout });
      return await work(engine, page);
    } finally {
      // An idle engine must not keep the program alive.
      engine.worker.unref();
      idle.push(engine);
    }
  });
}

/** A page's text, in reading order. */
export function recognize(image: Sharp): Promise<string> {
  return withEngine(image, PSM.AUTO, async (engine, page) => (await engine.recognize(page)).data.text.trim());
}

/** Scattered text with its places, in an image that was enlarged by `scale`. */
export function recognizeLines(image: Sharp, scale: number): Promise<Line[]> {
  return withEngine(image, PSM.SPARSE_TEXT, async (engine, page) => {
    const { blocks } = (await engine.recognize(page, {}, { blocks: true, text: false })).data;
    const lines = (blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
    return lines.map(({ words }) =>
      words.map(({ text, bbox: { x0, y0, x1, y1 } }) => {
        const [x = 0, y = 0, width = 0, height = 0] = [x0, y0, x1 - x0, y1 - y0].map((length) =>
          Math.round(length / scale),
        );
        return { text, box: { x, y, width, height } };
      }),
    );
  });
}
