import { addressOf } from '../../models/address.js';
import { providerOf } from '../../models/endpoint.js';
import { splitModel } from '../../models/names.js';
import { dollarsAt, givenPrice } from '../../models/price.js';
import { PROVIDERS, type Provider, type Providers } from '../../models/providers.js';
import type { Use } from './requests.js';

export interface Tariff {
  /** `list` is the published price, as the package genai-prices knew it when it was released. */
  source: 'config' | 'list' | 'local';
  dollarsFor(use: Use): number;
}

/** A list price says nothing of a proxy or another server that goes by the provider's name. */
function isOwnHost(spec: string, provider: Provider): boolean {
  const { provider: name, name: model } = splitModel(spec);
  const builtIn = PROVIDERS[name];
  // Each of Azure's customers has a host of their own.
  if (!builtIn?.baseUrl) return builtIn !== undefined;
  return new URL(addressOf({ name, model }, provider, process.env).baseUrl).host === new URL(builtIn.baseUrl).host;
}

/** `undefined` where no price is known. It needs no network. */
export async function tariffOf(spec: string, providers: Providers): Promise<Tariff | undefined> {
  const provider = providerOf(spec, providers);
  const { provider: providerId, name } = splitModel(spec);
  const given = givenPrice(provider, name);
  if (given) return { source: 'config', dollarsFor: ({ input, output }) => dollarsAt(given, input, output) };
  if (provider.local) return { source: 'local', dollarsFor: () => 0 };
  if (!isOwnHost(spec, provider)) return undefined;
  const { calcPrice } = await import('@pydantic/genai-prices');
  // A long request costs more a token, so the price is that of a single one.
  const priceOf = ({ requests, input, output, audio }: Use): number | undefined =>
    calcPrice(
      { input_tokens: input / requests, input_audio_tokens: audio / requests, output_tokens: output / requests },
      name,
      { providerId },
    )?.total_price;
  if (priceOf({ requests: 1, input: 1, output: 1, audio: 0 }) === undefined) return undefined;
  return { source: 'list', dollarsFor: (use) => (use.requests > 0 ? use.requests * (priceOf(use) ?? 0) : 0) };
}

/** Whether a sweep will learn what the model's replies cost, without which it can't keep `--max-cost`. */
export function isCostWatched(spec: string, providers: Providers): boolean {
  const provider = providerOf(spec, providers);
  return Boolean(provider.local || provider.statesCost || givenPrice(provider, splitModel(spec).name));
}
