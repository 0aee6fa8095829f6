import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { parseJson } from '../base/json.js';
import { memo } from '../base/memo.js';
import type { Route } from '../base/proxy.js';
import { withoutSecrets } from '../base/secrets.js';
import type { HttpResponse } from '../wire/http.js';

export interface Endpoint {
  /** Without a trailing slash. */
  baseUrl: string;
  /** For the end of every URL. */
  query: string;
  route?: Route;
  headers: Record<string, string>;
  /** Values that must never be written anywhere. */
  secrets: string[];
  /** After so long a silence, a request counts as hung. Default: never. */
  hangMs?: number;
}

const LIMITS = { maxResponseSize: 8 * 2 ** 20 };
const dispatchers = memo<Dispatcher>(4);

/** One of our own follows no redirect and takes no proxy unasked, so a key goes to one host only. */
function dispatcherFor({ route }: Endpoint): Dispatcher {
  const proxy = route?.proxy;
  return dispatchers(JSON.stringify(proxy ?? null), () =>
    proxy ? new EnvHttpProxyAgent({ ...LIMITS, ...proxy }) : new Agent(LIMITS),
  );
}

/** POSTs `payload` as JSON, or GETs without one. Providers echo keys in errors, so the response has them blanked. */
export async function exchange(
  endpoint: Endpoint,
  url: string,
  payload: unknown,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const response = await request(url + endpoint.query, {
    method: payload === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...endpoint.headers },
    body: payload === undefined ? undefined : JSON.stringify(payload),
    headersTimeout: endpoint.hangMs ?? 0,
    bodyTimeout: endpoint.hangMs ?? 0,
    dispatcher: dispatcherFor(endpoint),
    signal,
  });
  const raw = await response.body.text();
  const body = parseJson(raw);
  // Written out again, JSON has one spelling of a key, however the provider escaped it.
  const plain = JSON.stringify(body) ?? raw;
  const text = withoutSecrets(plain, endpoint.secrets);
  return {
    status: response.statusCode,
    headers: response.headers,
    text,
    body: text === plain ? body : parseJson(text),
  };
}
