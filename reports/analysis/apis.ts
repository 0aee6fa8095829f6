import type { Result } from '../../run-folder/results.js';
import { API_NAMES, type Api } from '../../wire/apis.js';
import { applicable } from '../text.js';

/** As in "Responses (ai-sdk, openai-agents); Chat Completions (plain)". */
function speakers(results: readonly Result[], nameOf: (result: Result) => string, side: 'agent' | 'provider'): string {
  const namesBy = new Map<Api, Set<string>>();
  for (const result of results) {
    for (const api of result.apis?.[side] ?? []) namesBy.set(api, (namesBy.get(api) ?? new Set()).add(nameOf(result)));
  }
  const isAlone = namesBy.size === 1 && side === 'agent';
  return [...namesBy].map(([api, names]) => API_NAMES[api] + (isAlone ? '' : ` (${[...names].join(', ')})`)).join('; ');
}

/** A sentence for each side of the gateway. A stand-in is called in no API. */
export function apisSpokenIn(results: readonly Result[]): string[] {
  const agents = speakers(results, ({ framework }) => framework, 'agent');
  const providers = speakers(results, ({ model }) => model, 'provider');
  return applicable([agents && `The agents' API: ${agents}.`, providers && `The providers' API: ${providers}.`]);
}
