import type { Framework } from './table.js';
import { startWorker, type WorkerProcess } from './worker-process.js';

export interface Workers {
  /** The framework's worker, loaded. One that died is replaced. */
  get(framework: Framework): Promise<WorkerProcess>;
  stop(): Promise<void>;
}

export function createWorkers(): Workers {
  const workers = new Map<Framework, WorkerProcess>();
  return {
    async get(framework) {
      let worker = workers.get(framework);
      if (!worker?.alive()) {
        worker = startWorker(framework);
        workers.set(framework, worker);
      }
      await worker.ready;
      return worker;
    },
    async stop() {
      await Promise.all([...workers.values()].map((worker) => worker.stop()));
    },
  };
}
