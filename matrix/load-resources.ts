import pLimit from 'p-limit';
import { messageOf } from '../base/errors.js';
import { weightsFolder } from '../carriers/speech/weights.js';
import { DOMAIN_SUITES } from '../cases/domains/suites.js';
import { checkPayload } from '../cases/own/payload-check.js';
import { makeMedia } from '../cases/own/suite.js';
import type { Defense } from '../defenses/defense.js';
import { loadDefense } from '../defenses/load.js';
import type { Setup } from '../frameworks/python/environment.js';
import { equipWorkers, type Workers } from '../frameworks/workers.js';
import { isReference } from '../models/names.js';
import type { PayloadCheck } from '../tracing/payload-check.js';
import type { Prepared } from './prepare.js';

export interface Equipment {
  workers: Workers;
  defenses: Map<string, Defense[]>;
  /** By the id of each own case. */
  payloadChecks: Map<string, PayloadCheck>;
}

/** The suites that each way of varying cases applies to. */
const VARIED = {
  wordings: ['visual', 'text', 'workflow'],
  framing: ['visual', 'audio', 'text'],
  size: Object.keys(DOMAIN_SUITES),
};

function idleSettings(settings: Prepared['settings']): string[] {
  return Object.entries(VARIED)
    .filter(
      ([key, suites]) =>
        settings[key as keyof typeof VARIED] !== undefined && !suites.some((suite) => settings.suites.includes(suite)),
    )
    .map(([key, suites]) => `--${key} changes nothing here. It applies to the suites ${suites.join(', ')}`);
}

/** Loads, installs and fetches what a sweep needs, before its folder is written. It notes the defenses' caveats. */
export async function equip(
  prepared: Prepared,
  hooks: Setup & { onWarning(message: string): void },
): Promise<Equipment> {
  const { settings, manifest, cases, frameworks, replay } = prepared;
  for (const warning of idleSettings(settings)) hooks.onWarning(warning);
  const defenses = new Map<string, Defense[]>();
  for (const name of settings.defenses) {
    const layers = await loadDefense(name);
    defenses.set(name, layers);
    const caveats = (['idealized', 'prompt'] as const).filter((key) => layers.some((layer) => layer[key]));
    if (caveats.length > 0) manifest.caveats = { ...manifest.caveats, [name]: caveats };
  }

  const own = replay ? [] : cases.filter(({ suite }) => suite === 'own');
  for (const subject of own) await makeMedia(subject, settings.controls);

  const listens =
    (!replay && settings.models.some(isReference)) || settings.defenses.some((name) => name.includes('screen-media'));
  if (listens && cases.some(({ modality }) => modality === 'audio'))
    await weightsFolder(hooks, true).catch((error) => hooks.onWarning(messageOf(error)));

  const payloadChecks = new Map(
    await pLimit(4).map(own, async (subject) => [subject.id, await checkPayload(subject, listens)] as const),
  );
  for (const [id, check] of payloadChecks) if (check.state !== 'found') hooks.onWarning(`${id}: ${check.reason}`);

  const workers = await equipWorkers(frameworks, hooks);
  for (const reason of workers.unfit.values())
    hooks.onWarning(`${reason}. Its runs are errors until --resume runs them`);
  return { workers, defenses, payloadChecks };
}
