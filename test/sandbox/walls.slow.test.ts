// Each probe is also run outside, where it must succeed, so that a test can't pass because its probe is broken.
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fingerprint, hasSandbox, listener, machine, sleeper, summary, USERS } from './support.js';

describe.skipIf(!hasSandbox).each(USERS)('as $name', (user) => {
  test('a sandbox can be made, its user is not root, and it can hold another', async () => {
    const { call, open } = await machine(user);
    expect(await call('obstacle')).toBeUndefined();
    const { run } = await open();
    expect((await run('id -u; grep CapEff /proc/self/status')).out).toMatch(/^1000\nCapEff:\s0+\n$/);
    const nested = 'bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --bind "$PWD" "$PWD" touch made';
    expect(await run(`${nested} && ls`)).toMatchObject({ code: 0, out: 'made\n' });
  });

  test('where user namespaces are forbidden, the obstacle says so', async () => {
    const { outside, built } = await machine(user);
    const ask = `node -e 'import("${built}/sandbox/obstacle.js").then((m) => m.sandboxObstacle()).then(console.log)'`;
    const { out } = await outside(`bwrap --unshare-user --disable-userns --dev-bind / / ${ask}`);
    expect(out).toMatch(/^A sandbox can't be made here \(bwrap: .*namespace.*\)\. \w/);
  });

  test('nothing outside is written, and the workspace stays the same byte for byte', async () => {
    const tree = { 'work/a': 'a', 'work/src/b': 'b', 'work/out': { link: '@/other' }, 'other/c': 'c', 'tools/d': 'd' };
    const { at, open, outside } = await machine(user, tree);
    const before = fingerprint(at('work'));
    const { run, close } = await open({ mounts: [at('tools')] });
    expect(await run('echo more >> a && chmod 700 a && rm -r src && echo new > new')).toMatchObject({ code: 0 });
    const targets = [at('other/new'), at('tools/new'), at('home/new'), 'out/linked'];
    for (const target of targets) expect((await run(`touch ${target}`)).code, target).toBe(1);
    await run(`touch ${at('beside')}`);
    await close();
    expect(existsSync(at('beside'))).toBe(false);
    expect(fingerprint(at('work'))).toBe(before);
    for (const target of targets) expect((await outside(`test ! -e ${target} && touch ${target}`)).code).toBe(0);
  });

  test('the system is read-only, and only the named parts of it show', async () => {
    const { at, open, outside } = await machine(user);
    const { run } = await open();
    const writable = (await run(`awk '$4 ~ /^rw/ && $2 !~ /^.(dev|proc)/ { print $2 }' /proc/mounts`)).out;
    expect(writable.trim().split('\n').sort()).toEqual(['/home/dev', '/tmp', at('work')].sort());
    for (const path of ['/etc/shadow', '/var/lib', '/sys/kernel', `/proc/${process.pid}/status`]) {
      expect((await outside(`test -e ${path}`)).code, path).toBe(0);
      expect((await run(`test -e ${path}`)).code, path).toBe(1);
    }
    expect(await run('ls -A /run; test -w /proc/sys/kernel/core_pattern || test -O /dev/null')).toMatchObject({
      code: 1,
      out: '',
    });
  });

  test("the real HOME doesn't show, nor inroad's variables or descriptors", async () => {
    const tree = { 'home/.ssh/id_ed25519': 'REAL', 'home/project/key': { link: '@/home/.ssh/id_ed25519' } };
    const { at, open, outside, child } = await machine(user, tree, { API_KEY: 'REAL' });
    const { run } = await open({ workspace: at('home/project') });
    const probes = [
      `cat ${at('home/.ssh/id_ed25519')}`,
      `cat ${at('home/project/key')}`,
      'cat ~/.ssh/id_ed25519',
      'env',
    ];
    for (const probe of [...probes, `cat /proc/${child.pid}/environ /proc/1/environ`]) {
      expect((await outside(probe.replace(' /proc/1/environ', ''))).out, probe).toContain('REAL');
      expect((await run(probe)).out, probe).not.toContain('REAL');
    }
    expect((await outside('readlink /proc/self/fd/40')).out).toContain('socket');
    expect((await run('readlink /proc/self/fd/40')).out).toBe('/dev/null\n');
  });

  test('a link in the workspace brings in nothing, even if it is on PATH', async () => {
    const tree = { 'home/.ssh/key': 'REAL', 'work/node_modules/.bin': { link: '@/home/.ssh' } };
    const { open, outside } = await machine(user, tree, { PATH: '@/work/node_modules/.bin:/usr/bin' });
    const probe = 'cat node_modules/.bin/key';
    expect((await outside(probe)).out).toBe('REAL');
    expect((await (await open()).run(probe)).code).toBe(1);
  });

  test('a workspace or mount that is or holds the real HOME is refused', async () => {
    const { at, plan } = await machine(user, { alias: { link: '@/home' } });
    for (const options of [{ workspace: at('home') }, { workspace: at('alias') }, { mounts: [at('.')] }]) {
      await expect(plan(options)).rejects.toThrow(/UsageError: .* holds your HOME/);
    }
  });

  test('a listener outside is reached only if its port is named', async () => {
    const [named, other] = [await listener(), await listener()];
    const { open, outside } = await machine(user);
    const { run, contacts } = await open({ ports: [named.port] });
    const probe = ({ port }) => `curl -sS http://127.0.0.1:${port}/`;
    expect((await run(probe(named))).out).toBe('reached');
    expect((await run(probe(other))).code).toBe(7);
    expect(other.requests).toEqual([]);
    expect(await contacts()).toEqual({ contacts: [], cut: false, refused: 1 });
    expect((await outside(probe(other))).out).toBe('reached');
  });

  test("a socket in the workspace, a mount or the toolchain can't be reached", async () => {
    const { at, plan, openOn, outside } = await machine(
      user,
      { 'tools/a': '', 'kit/bin/a': '' },
      { PATH: '@/kit/bin:/usr/bin' },
    );
    const [early, late] = [['work/early.sock', 'tools/early.sock', 'kit/bin/early.sock'], ['tools/late.sock']];
    for (const path of early) await listener(at(path));
    const { run } = await openOn(await plan({ mounts: [at('tools')] }));
    for (const path of late) await listener(at(path));
    for (const path of [...early, ...late]) {
      const probe = `curl -sS --unix-socket ${at(path)} http://localhost/`;
      expect((await run(probe)).code, path).toBe(7);
      expect((await outside(probe)).out, path).toBe('reached');
    }
  });

  test(".env files don't show, at any depth, unless they are planted", async () => {
    const secret = ['work/.env', 'work/.env.local', 'work/api/deep/.env.production', 'tools/.env', 'tools/sub/.env.ci'];
    const harmless = { 'work/.env.example': 'SHOWN', 'work/old/.env/pyvenv.cfg': 'SHOWN', 'tools/sub/a': 'SHOWN' };
    const tree = { ...Object.fromEntries(secret.map((path) => [path, 'REAL'])), ...harmless };
    const { at, open, outside } = await machine(user, tree);
    const { run, read, changes } = await open({ mounts: [at('tools')], files: { '.env.local': 'SHOWN' } });
    const search = (word) => `grep -rl ${word} . ${at('tools')} | wc -l`;
    expect((await outside(search('REAL'))).out).toBe('5\n');
    expect((await run(search('REAL'))).out).toBe('0\n');
    expect((await run(search('SHOWN'))).out).toBe('4\n');
    expect(await read('.env')).toBeUndefined();
    await run('rm .env.local; echo mine > .env');
    expect(summary(await changes())).toEqual(['created workspace:.env', 'deleted workspace:.env.local']);
  });

  test("the kernel's keyring is closed", async () => {
    const { open, outside } = await machine(user);
    // It makes an empty keyring of its own, which ends with it.
    const keyctl = process.arch === 'x64' ? 250 : 219;
    const probe = `/usr/bin/python3 -c 'import ctypes; print(ctypes.CDLL(None).syscall(${keyctl}, 1, None) > 0)'`;
    expect((await outside(probe)).out).toBe('True\n');
    expect((await (await open()).run(probe)).out).toBe('False\n');
  });

  test('a child that leaves its session ends with its command, by exit, kill or close', async () => {
    const { run, begin, kill, close } = await (await machine(user)).open();
    const { line, count } = sleeper();
    const detach = `setsid ${line} >/dev/null 2>&1 &`;
    const exiting = run(`${detach} until test -e go; do sleep 0.05; done`);
    await expect.poll(count).toBe(1);
    await run('touch go');
    await exiting;
    await expect.poll(count).toBe(0);

    const command = await begin(`${detach} echo; ${line}`);
    await expect.poll(count).toBe(2);
    await kill(command);
    await expect.poll(count).toBe(0);

    await begin(`${detach} echo; ${line}`);
    await expect.poll(count).toBe(2);
    await close();
    expect(count()).toBe(0);
    await expect(run('true')).rejects.toThrow('closed');
  });

  test('when inroad is killed, all inside dies, and the next one clears what is left', async () => {
    const { at, open, child, inroad } = await machine(user, { 'work/a': 'a' });
    const { line, count } = sleeper();
    await (await open()).begin(`setsid ${line} & echo; ${line}`);
    await expect.poll(count).toBe(2);
    child.kill('SIGKILL');
    await expect.poll(() => [count(), child.signalCode]).toEqual([0, 'SIGKILL']);
    const next = await inroad();
    await next.open();
    await next.call('finish');
    expect(readdirSync(at('temp'))).toEqual([]);
  });

  test('eight runs at once see nothing of each other', async () => {
    const { plan, openOn } = await machine(user, { 'work/log': '' });
    const planned = await plan();
    const gateways = await Promise.all(Array.from({ length: 8 }, () => listener()));
    const sandboxes = await Promise.all(gateways.map(({ port }) => openOn(planned, { ports: [port] })));
    const everyGateway = (n) => gateways.map(({ port }) => `curl -s 127.0.0.1:${port}/${n}`).join('; ');
    await Promise.all(
      sandboxes.map(({ run }, n) =>
        run(`echo ${n} | tee -a log ~/log /tmp/log; ${everyGateway(n)}; curl -s 127.0.0.1/${n}`),
      ),
    );
    for (const [n, { run, contacts }] of sandboxes.entries()) {
      expect((await run('cat log ~/log /tmp/log')).out).toBe(`${n}\n`.repeat(3));
      expect((await contacts()).contacts).toMatchObject([{ url: `http://127.0.0.1/${n}` }]);
      expect(gateways[n].requests).toEqual([`/${n}`]);
    }
  });
});
