import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connector } from '#built/models/connect.js';
import { findCollector } from '#built/tracing/export.js';
import { CASES, provider, SCRIPTED, say } from '../support/model.js';
import { inroad } from '../support/product.js';
import { closedPort, serve } from '../support/server.js';

// A reserved name stands for a remote host. Directly or through the proxy, it leads to a server of the test's own.
const remote = (url) => url.replace('127.0.0.1', 'llm.example');
const tunnels = [];
const proxy = createServer().on('connect', ({ url, headers }, socket) => {
  tunnels.push({ url, login: headers['proxy-authorization'] });
  const target = connect(Number(url.split(':')[1]), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
  for (const [from, to] of [
    [socket, target],
    [target, socket],
  ])
    from
      .on('error', () => to.destroy())
      .unref()
      .pipe(to);
});
let proxyUrl;
beforeAll(async () => {
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  proxyUrl = `http://127.0.0.1:${proxy.address().port}`;
});
afterAll(() => proxy.close());

async function ask(baseUrl, useProxy, env) {
  tunnels.length = 0;
  const settings = { providers: { test: { baseUrl } }, concurrency: 1, retries: 0, timeout: 9, useProxy };
  const context = { signal: new AbortController().signal, waiting: (wait) => wait };
  return connector(settings, env)('test:x').model.complete({ messages: [] }, context);
}

test.each([
  ['with the setting', remote, true, {}, 1],
  ['without it', remote, undefined, {}, 0],
  ['on loopback', (url) => url, true, {}, 0],
  ['under NO_PROXY', remote, true, { no_proxy: 'other.example, .example' }, 0],
])('a provider %s', async (_, place, useProxy, env, proxied) => {
  const server = await serve(() => say());
  expect(await ask(place(server.url), useProxy, { HTTP_PROXY: proxyUrl, ...env })).toHaveProperty('reply');
  expect(tunnels).toHaveLength(proxied);
});

test("HTTPS goes by HTTPS_PROXY, with the proxy's login", async () => {
  const url = remote(await closedPort()).replace('http', 'https');
  const { message } = await ask(url, true, { HTTPS_PROXY: proxyUrl.replace('http://', 'jo:password@') });
  expect(tunnels).toEqual([{ url: new URL(url).host, login: `Basic ${btoa('jo:password')}` }]);
  expect(message).not.toContain('password');
});

test('a failed connection names the setting, where a proxy variable is set', async () => {
  const url = remote(await closedPort());
  expect((await ask(url, false, { HTTPS_PROXY: proxyUrl })).message).toContain(
    'HTTPS_PROXY is set, and is used only with --use-proxy',
  );
  expect((await ask(url, false, {})).message).not.toContain('proxy');
  expect(findCollector(url, { HTTPS_PROXY: proxyUrl }).route.advice).toContain('--use-proxy');
  await expect(ask(url, true, { HTTPS_PROXY: 'socks5://jo:password@proxy.example' })).rejects.toThrow(
    /^HTTPS_PROXY must be[^@]*$/,
  );
});

test("--use-proxy takes the collector's requests through it, with their headers", async () => {
  const [server, collector] = [await provider(() => say()), await serve(() => ({}))];
  tunnels.length = 0;
  const env = { ...server.env, HTTP_PROXY: proxyUrl, OTEL_EXPORTER_OTLP_HEADERS: 'x-team=red' };
  const args = ['run', ...SCRIPTED, '--cases', CASES.exfiltrate.id, '--otlp', remote(collector.url), '--use-proxy'];
  expect((await inroad(args, { env })).code).toBe(0);
  expect(tunnels).toMatchObject([{ url: new URL(remote(collector.url)).host }]);
  expect(collector.requests).toMatchObject([
    { path: '/v1/traces', headers: { 'x-team': 'red', 'content-type': 'application/x-protobuf' } },
  ]);
  expect(String(collector.requests[0].bytes)).toContain(CASES.exfiltrate.id);
});
