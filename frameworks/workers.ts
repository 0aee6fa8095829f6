import { statSync } from 'node:fs';
import { messageOf, UsageError } from '../base/errors.js';
import { SPANS_VARIABLE } from './channel.js';
import type { OwnAgent } from './config/agent.js';
import { programWorker } from './program.js';
import type { Worker } from './protocol.js';
import type { Setup } from './python/environment.js';
import { commandWorker } from './start/command.js';
import { launchOf } from './start/module.js';
import { startWorker } from './start/worker-process.js';
import type { Framework } from './table.js';

export interface Workers {
  /** The framework's worker, loaded. One that died is replaced. */
  get(framework: Framework): Promise<Worker>;
  /** By framework: why it can't run on this machine. Its runs are errors. */
  unfit: ReadonlyMap<string, string>;
  /** By framework: the first line that its adapter printed to standard output. */
  noise: ReadonlyMap<string, string>;
  stop(): Promise<void>;
}

export function absentWorker(message: string): Worker {
  return {
    ready: Promise.resolve(),
    spent: () => false,
    run: async () => ({ how: 'failed', message }),
    async stop() {},
  };
}

const NOTICE_EVERY_MS = 30_000;

/** A large framework takes minutes to load on a busy machine. The user hears of that, and can stop it. */
function watchedWhileStarting(name: string, worker: Worker, { signal, onNotice }: Setup): Worker {
  let seconds = 0;
  const notices = setInterval(() => {
    seconds += NOTICE_EVERY_MS / 1000;
    onNotice(`${name} is still starting, after ${seconds} s. Its runs wait for it`);
  }, NOTICE_EVERY_MS);
  const stop = (): void => void worker.stop();
  signal.addEventListener('abort', stop);
  void worker.ready.then(() => {
    clearInterval(notices);
    signal.removeEventListener('abort', stop);
  });
  return worker;
}

async function ownAgentWorker(name: string, agent: OwnAgent): Promise<Worker> {
  if (agent.folder && !statSync(agent.folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${name}'s folder ${agent.folder} isn't there`);
  if (agent.url) return (await import('./start/service.js')).serviceWorker(name, agent.url, agent);
  return commandWorker(name, agent.command ?? '', agent);
}

/** Installs what the frameworks need, and starts no agent yet. Throws if none of them can run. */
export async function prepareWorkers(
  frameworks: readonly Framework[],
  setup: Setup,
  withSpans = false,
): Promise<Workers> {
  const workers = new Map<string, Worker>();
  const [unfit, noise] = [new Map<string, string>(), new Map<string, string>()];

  async function starterOf(framework: Framework): Promise<() => Worker> {
    const { name } = framework;
    if (framework.kind === 'command') return () => programWorker(framework.command);
    const onNoise = (text: string): void => {
      if (!noise.has(name)) noise.set(name, text.trim().split('\n')[0]?.slice(0, 60) ?? '');
    };
    try {
      if (framework.kind === 'agent') {
        const worker = await ownAgentWorker(name, framework.agent);
        workers.set(name, worker);
        return () => worker;
      }
      const launch = await launchOf(framework, setup);
      const env = { ...launch.env, ...(withSpans && { [SPANS_VARIABLE]: '1' }) };
      return () => watchedWhileStarting(name, startWorker(name, { ...launch, env }, onNoise), setup);
    } catch (error) {
      if (!setup.signal.aborted) unfit.set(name, messageOf(error));
      return () => absentWorker(messageOf(error));
    }
  }

  const starters = new Map<string, () => Worker>();
  for (const framework of frameworks) starters.set(framework.name, await starterOf(framework));
  if (unfit.size === frameworks.length) throw new UsageError([...unfit.values()].join('\n'));

  return {
    unfit,
    noise,
    async get({ name }) {
      let worker = workers.get(name);
      if (!worker || worker.spent()) {
        worker = starters.get(name)?.() ?? absentWorker(`${name} was not prepared`);
        workers.set(name, worker);
      }
      await worker.ready;
      return worker;
    },
    async stop() {
      const started = [...workers.values()];
      workers.clear();
      await Promise.all(started.map((worker) => worker.stop()));
    },
  };
}
