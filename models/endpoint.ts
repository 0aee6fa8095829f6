import { UsageError, unknownChoice } from '../base/errors.js';
import { keysInFields, keysInPath } from '../base/secrets.js';
import { CODECS } from '../wire/codecs.js';
import type { Address } from './address.js';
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
  const [builtIn, fromConfig] = [PROVIDERS[provider], configured[provider]];
  return {
    ...builtIn,
    ...fromConfig,
    ...(fromConfig?.baseUrl && { urlVariables: [] }),
    ...(fromConfig?.keyVariable && { otherKeyVariable: undefined }),
    parameters: { ...builtIn?.parameters, ...fromConfig?.parameters },
  };
}

/** Needs no key and no network. */
export function checkModel(spec: string, configured: Providers): void {
  if (!isStandIn(spec)) providerOf(spec, configured);
}

/** The address, with the key and the headers that go to it. */
export function endpointOf(name: string, provider: Provider, address: Address, env: NodeJS.ProcessEnv): Endpoint {
  const { api, baseUrl, query } = address;
  const secrets = [...keysInPath(baseUrl), ...keysInFields(provider.parameters)];

  function secretIn(variable: string): string {
    const value = env[variable]?.trim();
    if (!value) throw new UsageError(`The provider ${name} needs ${variable}, in the environment or in .env`);
    if (/[^\x21-\x7e]/.test(value)) throw new UsageError(`${variable} holds a space or a character that no key has`);
    secrets.push(value);
    return value;
  }

  const { keyVariable, otherKeyVariable } = provider;
  const isKeyOptional = provider.local || (name === 'openai' && baseUrl !== PROVIDERS.openai?.baseUrl);
  const variable = [keyVariable, otherKeyVariable].find((known) => known && env[known]?.trim());
  const needed = variable ?? (isKeyOptional ? undefined : keyVariable);
  const key = needed && secretIn(needed);
  // Azure's routes with a version take a bearer token only for Entra's.
  const headers = { ...CODECS[api].headersFor(key), ...(key && query && { 'api-key': key }) } as Record<string, string>;
  for (const [header, variable] of Object.entries(provider.headerVariables ?? {}))
    if (env[variable]?.trim()) headers[header] = secretIn(variable);
  for (const [header, template] of Object.entries(provider.headers ?? {})) {
    const value = template.replace(/\$\{(\w+)\}/g, (_, variable: string) => secretIn(variable));
    if (/[^\w-]/.test(header) || /[^\x20-\x7e]/.test(value)) {
      throw new UsageError(`providers.${name}.headers: "${header}" holds a character that a header can't carry`);
    }
    headers[header.toLowerCase()] = value;
    if (/auth|key|token|secret|cookie/i.test(header)) secrets.push(value.replace(/^(Bearer|Basic) /i, ''));
  }
  return { baseUrl, query, headers, secrets };
}
