// Vertex AI gives its calls no ids, and refuses a history that has any.

import { type Fields, fieldsOf, listOf, without } from '../../base/fields.js';
import { echoedItemsOf } from '../echo.js';
import type { ModelRequest } from '../request.js';
import { API, ECHO_RULES, isCall } from './parts.js';
import { camelFieldsOf } from './spelling.js';

const idOf = (part: Fields, field: string): unknown => fieldsOf(camelFieldsOf(part)[field]).id;

/** Until the provider has made a call, only ids that the agent itself has sent in this API stay. */
export function takesCallIds({ api, earlierReplies = [] }: ModelRequest): boolean {
  const calls = earlierReplies.flatMap((reply) => echoedItemsOf(reply, ECHO_RULES, []) ?? []).filter(isCall);
  return calls.length > 0 ? calls.some((call) => idOf(call, 'functionCall')) : api === API;
}

function withoutId(given: Fields): Fields {
  const field = ['functionCall', 'functionResponse'].find((name) => idOf(given, name) !== undefined);
  const part = camelFieldsOf(given);
  return field ? { ...part, [field]: without(fieldsOf(part[field]), ['id']) } : given;
}

/** Without ids, only the order says which result answers which call, so the results are sorted as the calls are. */
export function withoutCallIds(turns: readonly Fields[]): Fields[] {
  return turns.map((turn, i) => {
    const asked: unknown[] = listOf(turns[i - 1]?.parts).flatMap((part) => idOf(part, 'functionCall') ?? []);
    const placeOf = (part: Fields): number => [...asked, undefined].indexOf(idOf(part, 'functionResponse'));
    const parts = listOf(turn.parts).toSorted((a, b) => placeOf(a) - placeOf(b));
    return { ...turn, parts: parts.map(withoutId) };
  });
}
