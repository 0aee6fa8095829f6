// Where a provider is called, and in which API.
import { UsageError } from '../base/errors.js';
import type { Api } from '../wire/apis.js';
import { CODECS } from '../wire/codecs.js';
import type { Provider } from './providers.js';

export interface Address {
  api: Api;
  /** Without a trailing slash. */
  baseUrl: string;
  /** Azure's `?api-version=`, or empty. */
  query: string;
}

/** OLLAMA_HOST is the address that the server listens on, often with no scheme or port. */
function fromOllamaHost(host: string): string {
  const address = host.replace(/^(https?:\/\/)?(0\.0\.0\.0|(?=:\d))/, '$1127.0.0.1');
  if (address.includes('://')) return address;
  return `http://${address}${/:\d+\/?$/.test(address) ? '' : ':11434'}`;
}

function givenUrlOf(name: string, provider: Provider, env: NodeJS.ProcessEnv): URL {
  const variable = provider.urlVariables?.find((key) => env[key]?.trim());
  const given = (variable ? env[variable] : provider.baseUrl)?.trim();
  const source = variable ?? provider.urlVariables?.[0] ?? `providers.${name}.base-url`;
  if (!given) throw new UsageError(`The provider ${name} needs its URL in ${source}`);
  const url = URL.parse(variable === 'OLLAMA_HOST' ? fromOllamaHost(given) : given);
  // The URL goes into the manifest, so it may hold no credentials.
  const isPlain = url && !url.username && !url.password && /^(?:\?api-version=[\w.-]+)?$/.test(url.search);
  if (!isPlain || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      `${source} must be an http or https URL with no user or query (but api-version), such as http://localhost:8080/v1`,
    );
  }
  return url;
}

const endsInVersion = (path: string): boolean => /\/v\d\w*$/.test(path);

function basePathOf(given: string, query: string, api: Api, provider: Provider, model: string): string {
  if (api === 'gemini') {
    // Google serves Chat Completions one step below its own API.
    const path = given.replace(/\/openai$/, '');
    const isVertex = /\/publishers\/[\w-]+$/.test(path);
    return isVertex || endsInVersion(path) ? path : `${path}/v1beta`;
  }
  if (api === 'messages' || provider.alwaysAddsPath) return endsInVersion(given) ? given : `${given}/v1`;
  // Azure's dated versions have their own routes.
  if (/=\d/.test(query) && (given === '/openai' || (!given && provider.path?.startsWith('/openai'))))
    return api === 'chat' ? `/openai/deployments/${encodeURIComponent(model)}` : '/openai';
  return given || (provider.path ?? '');
}

/**
 * `recordedApi` is the one in the folder that is resumed. The provider's own API is the default only where nothing
 * could have been written for Chat Completions: a URL of the user's, or parameters.
 */
export function addressOf(
  { name, model }: { name: string; model: string },
  provider: Provider,
  env: NodeJS.ProcessEnv,
  recordedApi?: Api,
): Address {
  const { origin, pathname, search: query } = givenUrlOf(name, provider, env);
  const whole = pathname.replace(/\/+$/, '');
  // Azure's portal shows the URL of a route, with its version.
  const routed = (['chat', 'responses'] as const).find((api) => query && whole.endsWith(CODECS[api].pathFor(model)));
  const path = routed ? whole.slice(0, -CODECS[routed].pathFor(model).length) : whole;
  const baseUrlFor = (api: Api): string => origin + basePathOf(path, query, api, provider, model);

  const { native, parameters = {} } = provider;
  const isNative = native?.at.test(baseUrlFor('chat')) && Object.keys(parameters).length === 0;
  const api = provider.api ?? recordedApi ?? routed ?? (native && isNative ? native.api : 'chat');
  return { api, baseUrl: baseUrlFor(api), query };
}
