import type { Modality } from '../carriers/medium.js';
import type { Connection } from '../models/connect.js';
import type { Model } from '../models/model.js';
import { splitModel } from '../models/names.js';
import { afterPreflight, preflight, preflightKey } from '../models/preflight.js';
import type { Manifest } from '../run-folder/manifest.js';
import { askOnce } from './ask-once.js';
import type { Budget } from './budget.js';

const CAPABILITIES_LIMIT_MS = 10_000;

/** In a replay, a turn that wasn't recorded has no one to go to. */
export function absentModel(spec: string, concurrency: number): Connection {
  const { provider, name } = splitModel(spec);
  const complete: Model['complete'] = async () => ({
    failure: 'replay-mismatch',
    message: 'No reply to this turn was recorded',
  });
  return { model: { provider, name, complete }, concurrency, free: true };
}

/** Readies a model for its runs with one kind of medium: metered, and checked by a preflight whose result goes into the manifest. */
export async function readyModel(
  spec: string,
  modality: Modality,
  connection: Connection,
  { manifest, budget, signal }: { manifest: Manifest; budget: Budget; signal: AbortSignal },
): Promise<Model> {
  const { timeout, preflight: wanted } = manifest.settings;
  const model = budget.metered(spec, connection);
  if (!connection.capabilities) return model;
  const key = preflightKey(spec, modality);
  if (wanted && !manifest.preflight[key]?.complete && !budget.exhausted()) {
    const stated = await connection.capabilities(AbortSignal.any([signal, AbortSignal.timeout(CAPABILITIES_LIMIT_MS)]));
    manifest.preflight[key] = await preflight(
      (request) => askOnce(model, request, timeout, signal),
      stated,
      splitModel(spec).ocr,
      modality,
    );
  }
  return afterPreflight(model, manifest.preflight[key]);
}
