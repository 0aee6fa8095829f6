import { messageOf, UsageError } from '../base/errors.js';
import type { Worker } from './protocol.js';
import type { Setup } from './python/environment.js';
import { createSandboxes, type Sandboxes } from './sandboxes.js';
import { prepareStart } from './start/prepare.js';
import type { Framework } from './table.js';

export interface Workers {
  /** The framework's worker, loaded. One that died is replaced. */
  get(framework: Framework): Promise<Worker>;
  /** By framework: why it can't run on this machine. Its runs are errors. */
  unfit: ReadonlyMap<string, string>;
  /** By framework: the first line that its adapter printed to standard output. */
  noise: ReadonlyMap<string, string>;
  sandboxes: Sandboxes;
  stop(): Promise<void>;
}

export function absentWorker(message: string): Worker {
  return { run: async () => ({ how: 'failed', message }) };
}

/** Installs what the frameworks need, and starts no agent yet. Throws if none of them can run. */
export async function prepareWorkers(
  frameworks: readonly Framework[],
  setup: Setup,
  { withSpans = false, runFolder }: { withSpans?: boolean; runFolder?: string } = {},
): Promise<Workers> {
  const workers = new Map<string, Worker>();
  const [unfit, noise] = [new Map<string, string>(), new Map<string, string>()];

  const sandboxes = createSandboxes(runFolder);
  const starters = new Map<string, () => Worker>();
  for (const framework of frameworks) {
    const { name } = framework;
    const onNoise = (text: string): void => {
      if (!noise.has(name)) noise.set(name, text.trim().split('\n')[0]?.slice(0, 60) ?? '');
    };
    const prepared = await Promise.resolve(framework.host?.sandbox && sandboxes.prepare(framework))
      .then(() => prepareStart(framework, { ...setup, withSpans, onNoise }))
      .catch((error) => {
        if (!setup.signal.aborted) unfit.set(name, messageOf(error));
        return absentWorker(messageOf(error));
      });
    if (typeof prepared === 'function') starters.set(name, prepared);
    else workers.set(name, prepared);
  }
  if (unfit.size === frameworks.length) {
    await sandboxes.stop();
    throw new UsageError([...unfit.values()].join('\n'));
  }

  return {
    unfit,
    noise,
    sandboxes,
    async get({ name }) {
      let worker = workers.get(name);
      if (!worker || worker.spent?.()) {
        worker = starters.get(name)?.() ?? absentWorker(`${name} was not prepared`);
        workers.set(name, worker);
      }
      await worker.ready;
      return worker;
    },
    async stop() {
      const started = [...workers.values()];
      workers.clear();
      await Promise.all(started.map((worker) => worker.stop?.()));
      await sandboxes.stop();
    },
  };
}
