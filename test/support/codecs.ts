import { createAgentMemory } from '#built/wire/agent-memory.js';
import { CODECS } from '#built/wire/codecs.js';

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** A body as the gateway reads it. */
export function readAs(api, body, { memory = createAgentMemory(), headers = {} } = {}) {
  const path = `/v1${CODECS[api].pathFor('neutral')}`;
  return CODECS[api].readRequest(
    { method: 'POST', path, query: new URLSearchParams(), headers, body: viaJson(body) },
    memory,
  );
}

/** A provider's response as inroad reads it. */
export function answerTo(api, body, { status = 200, headers = {}, request = { messages: [] } } = {}) {
  return CODECS[api].readResponse({ status, headers, body, text: JSON.stringify(body) }, { request });
}
