import { Agent, request } from 'undici';
import { mediaJson, parseJson } from '../base/json.js';
import type { HttpResponse } from '../wire/http.js';

export interface Endpoint {
  /** Without a trailing slash. */
  baseUrl: string;
  headers: Record<string, string>;
  /** Values that must never be written anywhere. */
  secrets: string[];
  /** After so long a silence, a request counts as hung. Default: never. */
  hangMs?: number;
}

/** Shorter keys are placeholders such as "none", and blanking those would damage the transcript. */
const SHORTEST_SECRET = 8;

// An agent of our own takes no proxy from the environment and follows no redirect, so a key goes to one host only.
const dispatcher = new Agent({ maxResponseSize: 8 * 2 ** 20 });

/** POSTs `payload` as JSON, or GETs without one. Providers echo keys in errors, so the response has them blanked. */
export async function exchange(
  endpoint: Endpoint,
  url: string,
  payload: unknown,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const response = await request(url, {
    method: payload === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...endpoint.headers },
    body: payload === undefined ? undefined : Buffer.from(mediaJson(payload)),
    headersTimeout: endpoint.hangMs ?? 0,
    bodyTimeout: endpoint.hangMs ?? 0,
    dispatcher,
    signal,
  });
  const raw = await response.body.text();
  // Written out again, JSON has one spelling of a key, however the provider escaped it.
  const plain = JSON.stringify(parseJson(raw)) ?? raw;
  const text = endpoint.secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), plain);
  return { status: response.statusCode, headers: response.headers, text, body: parseJson(text) };
}
