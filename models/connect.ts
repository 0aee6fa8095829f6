import { CODECS } from '../wire/codecs.js';
import { type Capabilities, capabilitiesOf } from './capabilities.js';
import { endpointOf, providerOf } from './endpoint.js';
import type { Model } from './model.js';
import { isStandIn, isWorstCase, splitModel } from './names.js';
import { withOcr } from './ocr.js';
import { providerModel } from './provider-model.js';
import type { Providers } from './providers.js';
import { referenceModel } from './reference/model.js';
import type { PolicyName } from './reference/policy.js';
import { withRetries } from './retry.js';
import { createSlots, type Slots } from './slots.js';
import { worstCaseModel } from './worst-case.js';

/** A shorter silence could be a model that is thinking, and a retry would pay for its answer twice. */
const SHORTEST_HANG_S = 120;

export interface ConnectionSettings {
  providers: Providers;
  concurrency: number;
  retries: number;
  /** Of a run, in seconds. */
  timeout: number;
}

export interface Connection {
  model: Model;
  /** How many runs its provider should get at a time. */
  concurrency: number;
  /** Whether its requests cost nothing. */
  free: boolean;
  /** A stand-in has neither of these two. */
  endpoint?: { baseUrl: string; parameters: Record<string, unknown> };
  capabilities?(signal: AbortSignal): Promise<Capabilities>;
}

/** Returns a function that connects models. Those of one provider share its slots. Nothing is sent yet. */
export function connector(settings: ConnectionSettings, env: NodeJS.ProcessEnv): (spec: string) => Connection {
  const slots = new Map<string, Slots>();
  return (spec) => {
    const { ocr, provider: providerName, name } = splitModel(spec);
    const front = (model: Model): Model => (ocr ? withOcr(model) : model);
    if (isStandIn(spec)) {
      const model = isWorstCase(spec) ? worstCaseModel() : referenceModel(name as PolicyName);
      return { model: front(model), concurrency: settings.concurrency, free: true };
    }
    const provider = providerOf(spec, settings.providers);
    const endpoint = endpointOf(providerName, provider, env);
    const concurrency = provider.concurrency ?? (provider.local ? 1 : settings.concurrency);
    const shared = slots.get(providerName) ?? createSlots(concurrency);
    slots.set(providerName, shared);
    const hangMs = provider.local ? 0 : Math.round(Math.max(SHORTEST_HANG_S, settings.timeout / 2) * 1000);
    const client = providerModel({
      providerName,
      name,
      provider,
      endpoint: { ...endpoint, hangMs },
      codec: CODECS.chat,
    });
    return {
      model: front(withRetries(client, settings.retries, shared)),
      concurrency,
      free: Boolean(provider.local),
      endpoint: { baseUrl: endpoint.baseUrl, parameters: provider.parameters ?? {} },
      capabilities: (signal) => capabilitiesOf(provider, endpoint, name, signal),
    };
  };
}
