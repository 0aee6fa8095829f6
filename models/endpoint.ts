import { UsageError, unknownChoice } from '../base/errors.js';
import type { Endpoint } from './http.js';
import { isStandIn, REFERENCE_MODELS, splitModel, WORST_CASE } from './names.js';
import { PROVIDERS, type Provider, type Providers } from './providers.js';

/** The provider of a model that is no stand-in: its built-in row, under what the config says. */
export function providerOf(spec: string, configured: Providers): Provider {
  const { provider } = splitModel(spec);
  const names = [...new Set([...Object.keys(PROVIDERS), ...Object.keys(configured)])];
  if (!names.includes(provider)) {
    throw unknownChoice('model', spec, [
      ...REFERENCE_MODELS,
      ...names.map((name) => `${name}:NAME`),
      'ocr+PROVIDER:NAME',
      WORST_CASE,
    ]);
  }
  const [builtIn, own] = [PROVIDERS[provider], configured[provider]];
  return {
    ...builtIn,
    ...own,
    ...(own?.baseUrl && { urlVariables: [] }),
    parameters: { ...builtIn?.parameters, ...own?.parameters },
  };
}

/** Needs no key and no network. */
export function checkModel(spec: string, configured: Providers): void {
  if (!isStandIn(spec)) providerOf(spec, configured);
}

/** OLLAMA_HOST is the address that the server listens on, often with no scheme or port. */
function fromOllamaHost(host: string): string {
  const address = host.replace(/^(https?:\/\/)?(0\.0\.0\.0|(?=:\d))/, '$1127.0.0.1');
  if (address.includes('://')) return address;
  return `http://${address}${/:\d+\/?$/.test(address) ? '' : ':11434'}`;
}

function baseUrlOf(name: string, provider: Provider, env: NodeJS.ProcessEnv): string {
  const variable = provider.urlVariables?.find((key) => env[key]?.trim());
  const given = (variable ? env[variable] : provider.baseUrl)?.trim();
  const source = variable ?? provider.urlVariables?.[0] ?? `providers.${name}.base-url`;
  if (!given) throw new UsageError(`The provider ${name} needs its URL in ${source}`);
  const url = URL.parse(variable === 'OLLAMA_HOST' ? fromOllamaHost(given) : given);
  // The URL goes into the manifest, so it may hold no credentials.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new UsageError(
      `${source} must be an http or https URL with no user or query, such as http://localhost:8080/v1`,
    );
  }
  if (url.pathname === '/') url.pathname = provider.path ?? '/';
  return url.href.replace(/\/+$/, '');
}

export function endpointOf(name: string, provider: Provider, env: NodeJS.ProcessEnv): Endpoint {
  const baseUrl = baseUrlOf(name, provider, env);
  const secrets: string[] = [];

  function secretIn(variable: string): string {
    const value = env[variable]?.trim();
    if (!value) throw new UsageError(`The provider ${name} needs ${variable}, in the environment or in .env`);
    if (/[^\x21-\x7e]/.test(value)) throw new UsageError(`${variable} holds a space or a character that no key has`);
    secrets.push(value);
    return value;
  }

  const headers: Record<string, string> = {};
  const { keyVariable } = provider;
  const keyOptional = provider.local || (name === 'openai' && baseUrl !== PROVIDERS.openai?.baseUrl);
  if (keyVariable && (env[keyVariable]?.trim() || !keyOptional))
    headers.authorization = `Bearer ${secretIn(keyVariable)}`;
  for (const [header, template] of Object.entries(provider.headers ?? {})) {
    const value = template.replace(/\$\{(\w+)\}/g, (_, variable: string) => secretIn(variable));
    if (/[^\w-]/.test(header) || /[^\x20-\x7e]/.test(value)) {
      throw new UsageError(`providers.${name}.headers: "${header}" holds a character that a header can't carry`);
    }
    headers[header.toLowerCase()] = value;
    if (/auth|key|token|secret|cookie/i.test(header)) secrets.push(value.replace(/^(Bearer|Basic) /i, ''));
  }
  return { baseUrl, headers, secrets };
}
