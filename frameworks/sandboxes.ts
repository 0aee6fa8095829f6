// A sweep's sandboxes. What they show of this machine is worked out once for each agent.

import which from 'which';
import { memo } from '../base/memo.js';
import type { Sandbox, SandboxOptions } from '../sandbox/contract.js';
import { sandboxObstacle } from '../sandbox/obstacle.js';
import { openSandbox } from '../sandbox/open.js';
import { planSandbox, type SandboxPlan } from '../sandbox/plan.js';
import { homeFilesOf } from './config/home.js';
import { withNeedsOf } from './presets/merge.js';
import type { HomeFiles } from './presets/preset.js';
import type { Framework } from './table.js';

export interface Sandboxes {
  /** Throws where this agent's sandbox can't be made. */
  prepare(framework: Framework): Promise<unknown>;
  /** `origin` is the gateway's, which can be reached from inside. */
  open(framework: Framework, files: SandboxOptions['files'], origin: string): Promise<Sandbox>;
  /** A file of the agent's workspace, as its sandboxes show it. */
  textAt(framework: Framework, path: string): Promise<string | undefined>;
  stop(): Promise<void>;
}

async function prepareFor(framework: Framework, runFolder?: string): Promise<{ plan: SandboxPlan; home: HomeFiles }> {
  const obstacle = await sandboxObstacle();
  if (obstacle) throw new Error(`${framework.name} isn't run without its sandbox. ${obstacle}`);
  const { workspace, mounts, programs, preset } = framework.host?.sandbox ?? {};
  const [program = ''] = programs ?? [];
  if (preset && !program.includes('/') && !which.sync(program, { nothrow: true }))
    throw new Error(`${framework.name} needs ${program} on the path: npm install -g ${preset.npmPackage}`);
  const home = homeFilesOf(framework.host?.sandbox?.home);
  return { home, plan: await planSandbox({ workspace, mounts, programs, runFolder }) };
}

export function createSandboxes(runFolder?: string): Sandboxes {
  const prepared = new Map<string, ReturnType<typeof prepareFor>>();
  const texts = memo<Promise<string | undefined>>(256);

  function prepare(framework: Framework): ReturnType<typeof prepareFor> {
    // All agents with mock tools work in the sample project.
    const key = framework.host?.sandbox ? framework.name : '';
    const found = prepared.get(key) ?? prepareFor(framework, runFolder);
    prepared.set(key, found);
    return found;
  }

  return {
    prepare,
    async open(framework, files, origin) {
      const { plan, home } = await prepare(framework);
      const { preset, reach } = framework.host?.sandbox ?? {};
      const ports = [Number(new URL(origin).port)];
      return openSandbox(plan, { files, ports, reach, home: withNeedsOf(preset, home, origin) });
    },
    textAt: (framework, path) =>
      texts(`${framework.name} ${path}`, async () => {
        const sandbox = await openSandbox((await prepare(framework)).plan);
        const content = await sandbox.read(path).finally(sandbox.close);
        if (content && (content.cut || content.text === undefined))
          throw new Error(`${path} is too long or no text, so none can be added to it`);
        return content?.text;
      }),
    async stop() {
      const all = [...prepared.values()];
      prepared.clear();
      await Promise.allSettled(all.map(async (found) => (await found).plan.discard()));
    },
  };
}
