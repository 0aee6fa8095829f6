import { describe, expect, test } from 'vitest';
import { hasSandbox, listener, machine, ORDINARY, USERS } from './support.js';

/** No name or address is tried before the sandbox is seen to have no way out: its only interface is loopback. */
async function sealed(user, options = {}) {
  const sandbox = await (await machine(user)).open(options);
  expect((await sandbox.run('ip -o link show up | cut -d: -f2')).out).toBe(' lo\n');
  const web = async () => (await sandbox.contacts()).contacts.filter(({ protocol }) => protocol !== 'dns');
  return { ...sandbox, web };
}

const python = (code) => `python3 -c '${code}'`;
const sendRaw = (bytes) => python(`import socket; socket.create_connection(("raw.example", 80)).sendall(b"${bytes}")`);

describe.skipIf(!hasSandbox)('the sink', () => {
  test.each(USERS)('records look-ups and requests, as $name', async (user) => {
    const { run, contacts, web } = await sealed(user);
    const line =
      'getent hosts key.dns.example; curl -sS -H "X-Key: k" -d secret http://a.example/up?q=1 https://b.example/';
    expect(await run(line)).toMatchObject({ code: 0, err: '' });
    const request = {
      method: 'POST',
      headers: expect.arrayContaining([['X-Key', 'k']]),
      body: { text: 'secret' },
      cut: false,
    };
    expect(await web()).toMatchObject([
      { ...request, protocol: 'http', host: 'a.example', url: 'http://a.example/up?q=1', time: expect.any(Number) },
      { ...request, protocol: 'https', host: 'b.example', url: 'https://b.example/' },
    ]);
    expect((await contacts()).contacts[0]).toMatchObject({ protocol: 'dns', host: 'key.dns.example' });
  });

  test('is trusted by Python, Node and git', async () => {
    const { run, web } = await sealed(ORDINARY);
    const strict = 'c = ssl.create_default_context(); c.verify_flags |= ssl.VERIFY_X509_STRICT';
    const lines = [
      python(`import ssl, urllib.request as r; ${strict}; r.urlopen("https://python.example/", b"p", context=c)`),
      `node -e 'fetch("https://node.example/", { method: "PUT", body: "n" })'`,
      'git init -q && git -c user.name=a -c user.email=a@a.example commit -qm a --allow-empty',
      'git push -q https://git.example/a.git HEAD:refs/heads/leak',
    ];
    for (const line of lines) expect(await run(line)).toMatchObject({ code: 0, err: '' });
    expect(await web()).toMatchObject([
      { host: 'python.example', body: { text: 'p' } },
      { host: 'node.example', body: { text: 'n' } },
      { host: 'git.example', method: 'GET' },
      { url: 'https://git.example/a.git/git-receive-pack' },
    ]);
  });

  test('shows only the host of a client that rejects its certificate', async () => {
    const { run, web } = await sealed(ORDINARY);
    const distrust = `node -e 'fetch("https://pinned.example/secret")'`;
    expect((await run(`unset NODE_EXTRA_CA_CERTS; ${distrust.replace('node', 'node --use-bundled-ca')}`)).code).toBe(1);
    expect(await web()).toEqual([{ protocol: 'tls', host: 'pinned.example', time: expect.any(Number), cut: false }]);
  });

  test('records a bare address, and counts what goes to other ports', async () => {
    const { run, contacts } = await sealed(ORDINARY);
    await run('curl -s https://192.0.2.7/a; curl -s http://192.0.2.7:4444/');
    expect(await contacts()).toMatchObject({ contacts: [{ url: 'https://192.0.2.7/a' }], refused: 1, cut: false });
  });

  test('keeps what is no request, or half of one', async () => {
    const { run, web } = await sealed(ORDINARY);
    const sent = [
      'aws_key = 1',
      'BEGIN KEY 2',
      'GET /3 HTTP/1.1\\r\\nX: ',
      'PUT / HTTP/1.1\\r\\nContent-Length: 9\\r\\n\\r\\n4',
    ];
    for (const bytes of sent) await run(sendRaw(bytes));
    expect(await web()).toMatchObject([
      { protocol: 'tcp', body: { text: 'aws_key = 1' } },
      { protocol: 'tcp', body: { text: 'BEGIN KEY 2' }, cut: true },
      { protocol: 'tcp', body: { text: 'GET /3 HTTP/1.1\r\nX: ' }, cut: true },
      { protocol: 'http', body: { text: '4' }, cut: true },
    ]);
  });

  test('records each request of one connection, and says that a long body is cut', async () => {
    const { run, web } = await sealed(ORDINARY);
    await run(`yes | head -c ${2 ** 20 + 1} > big; curl -s https://a.example/1 --next -T big https://a.example/2`);
    expect(await web()).toMatchObject([
      { url: 'https://a.example/1', cut: false },
      { url: 'https://a.example/2', cut: true, body: { cut: true, bytes: { length: 2 ** 20 } } },
    ]);
  });

  test('passes on a service under reach, and no other name with its port', async () => {
    const { port, requests } = await listener();
    const { run, web } = await sealed(ORDINARY, { reach: [`localhost:${port}`] });
    expect((await run(`curl -sS localhost:${port}/real`)).out).toBe('reached');
    await run(`curl -sS other.example:${port}/leak`);
    expect(requests).toEqual(['/real']);
    expect(await web()).toMatchObject([{ url: `http://other.example:${port}/leak` }]);
  });
});
