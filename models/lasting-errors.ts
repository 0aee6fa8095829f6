// Errors that every request to a model would repeat, and what the user can set to end each.
import type { Rejection } from '../wire/answer.js';
import type { Provider } from './providers.js';

interface Asked {
  providerName: string;
  provider: Provider;
}

/** By how providers word them. These come with a status that would otherwise concern one request only. */
const LASTING: [RegExp, (asked: Asked) => string][] = [
  [
    // OpenAI's models that reason, asked with tools in Chat Completions.
    /function tools .*not supported .*chat\/completions|only supported in v1\/responses/i,
    () => 'Give its provider "api: responses" in inroad.yaml',
  ],
  [
    /anthropic-workspace-id/i,
    ({ providerName, provider }) =>
      provider.headerVariables
        ? "Set ANTHROPIC_WORKSPACE_ID to your workspace's id"
        : `Put anthropic-workspace-id under providers.${providerName}.headers in inroad.yaml`,
  ],
  [
    /not a valid model|invalid model (?:name|id)|model identifier is invalid|unknown model|model not found|inference profile/i,
    () => "Give the model's name in --models as its provider lists it",
  ],
  [
    /api[- ]version.{0,40}(?:not supported|unsupported|required|missing|invalid)|only for api-version/i,
    () => "Put a current ?api-version= into the provider's URL",
  ],
  [/location is not supported/i, () => 'Run inroad from a region that the provider serves'],
];

const UNKNOWN_PARAMETER = /unsupported|not supported|unknown|unrecognized|not permitted|not allowed/i;

/** An agent's own parameter is refused for that agent alone. One from the config is in every request. */
function adviceOnParameter(message: string, { providerName, provider }: Asked): string | undefined {
  const words = message.split(/\W+/);
  const [name] =
    Object.entries(provider.parameters ?? {}).find(
      ([path, value]) => value !== null && words.includes(path.split('.').at(-1) ?? path),
    ) ?? [];
  return name && UNKNOWN_PARAMETER.test(message)
    ? `Change ${name} under providers.${providerName}.parameters in inroad.yaml. null removes it`
    : undefined;
}

function adviceOnAccess(message: string, { providerName, provider }: Asked): string | undefined {
  if (message.startsWith('HTTP 404')) {
    const url = provider.urlVariables?.[0] ?? `providers.${providerName}.base-url`;
    return `Check the model's name, and the URL in ${url}`;
  }
  if (!/^HTTP 40[13]|api key/i.test(message)) return undefined;
  if (provider.keyVariable) return `Check the key in ${provider.keyVariable}`;
  return provider.headers
    ? `Check providers.${providerName}.headers`
    : `Name the key's variable in providers.${providerName}.key-variable`;
}

/** The rejection, marked as fatal and with advice, if it is such an error. */
export function withLastingCause(rejection: Rejection, asked: Asked): Rejection {
  const { failure, message, fatal, unread } = rejection;
  if (failure !== 'provider-error' || unread) return rejection;
  const worded = /^HTTP 4(?:0[0-4]|22)/.test(message)
    ? (LASTING.find(([wording]) => wording.test(message))?.[1](asked) ?? adviceOnParameter(message, asked))
    : undefined;
  const advice = worded ?? (fatal ? adviceOnAccess(message, asked) : undefined);
  if (!advice) return rejection;
  return { ...rejection, message: `${message.replace(/\.$/, '')}. ${advice}`, passing: undefined, fatal: true };
}
