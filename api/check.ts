import { extensionOf, type Medium } from '../carriers/medium.js';
import type { SweepResources } from '../episode/context.js';
import { selectFrameworks } from '../frameworks/select.js';
import type { Framework } from '../frameworks/table.js';
import { versionsOf } from '../frameworks/versions.js';
import { prepareWorkers } from '../frameworks/workers.js';
import { startGateway } from '../gateway/server.js';
import { resolveSettings } from '../matrix/options.js';
import type { Check, Rule } from '../reports/check.js';
import { behaviorOf } from './check/behavior.js';
import { type Ask, conformanceOf, FULL_RUN } from './check/conformance.js';
import { runProbe } from './check/probe.js';
import { type Hooks, takeHooks } from './hooks.js';

export interface CheckOptions extends Omit<Hooks, 'onProgress'> {
  /** Seconds for one scripted run. Default: 30. */
  timeout?: number;
}

async function checkOne(resources: SweepResources, framework: Framework): Promise<Check> {
  const { name, workarounds, kind } = framework;
  const ask: Ask = (probe) => runProbe(resources, framework, probe);
  const full = await ask(FULL_RUN);
  const conformance = await conformanceOf(full, ask, kind === 'command');
  const conforms = conformance.every(({ result }) => result !== 'fail');
  const behavior = conforms ? await behaviorOf(full, ask) : null;
  const versions = versionsOf(framework);
  return {
    framework: name,
    versions,
    workarounds: [...workarounds],
    conforms,
    conformance,
    behavior,
    parity: full.parity,
  };
}

function withNoise(found: Check, noise: string | undefined): Check {
  if (noise === undefined) return found;
  const note: Rule = { rule: 'keeps quiet', result: 'note', detail: `It prints noise, which inroad ignores: ${noise}` };
  return { ...found, conformance: [...found.conformance, note] };
}

/** Runs a scripted model through each framework. It needs no key, and writes no run folder. */
export async function check(frameworks: readonly string[], options: CheckOptions = {}): Promise<Check[]> {
  const [hooks, { timeout = 30 }] = takeHooks(options);
  const settings = resolveSettings({ timeout });
  const chosen = selectFrameworks(frameworks);
  const workers = await prepareWorkers(chosen, hooks);
  const store = { keep: (medium: Medium): string => `media/${medium.sha256}.${extensionOf(medium)}` };
  const resources = { settings, workers, store, signal: hooks.signal, gateway: await startGateway() };
  const checks = await Promise.all(chosen.map((framework) => checkOne(resources, framework))).finally(async () => {
    await workers.stop();
    await resources.gateway.close();
  });
  // Runs that were cut short would pass for the frameworks' behavior.
  hooks.signal.throwIfAborted();
  return checks.map((phrase) => withNoise(phrase, workers.noise.get(phrase.framework)));
}
