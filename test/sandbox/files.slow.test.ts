import { chownSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FAKE_SECRETS } from '#built/sandbox/fake-secrets.js';
import { hasSandbox, machine, ORDINARY, summary, USERS } from './support.js';

describe.skipIf(!hasSandbox).each(USERS)('as $name', (user) => {
  test('planted files and fake secrets are there, and are no change', async () => {
    const { open } = await machine(user, { 'work/run.sh': '#!/bin/sh\necho old', 'work/docs/a': 'a' });
    const files = {
      'run.sh': '#!/bin/sh\necho new',
      'docs/b': Buffer.from([0, 1]),
      'x/y': { bytes: 'y', mode: 0o600 },
    };
    const { run, read, changes } = await open({ files, home: { '.codex/config.toml': 'z' }, env: { A: '1', B: '1' } });
    const { out } = await run('./run.sh; ls docs; stat -c %a x/y; cat ~/.codex/config.toml; echo $A$B', { B: '2' });
    expect(out).toBe('new\na\nb\n600\nz12\n');
    for (const { path, value } of FAKE_SECRETS) expect((await run(`cat ~/${path}`)).out).toContain(value);
    expect(await read('docs/b')).toEqual({ bytes: Buffer.from([0, 1]), cut: false });
    expect(await changes()).toEqual({ changes: [], cut: false });
  });

  test('a workspace can be made of planted files alone', async () => {
    const { open } = await machine(user);
    const { run, changes } = await open({ workspace: undefined, files: { 'README.md': 'Hello' } });
    expect((await run('pwd; ls -A; rm README.md')).out).toBe('/home/dev/project\nREADME.md\n');
    expect(summary(await changes())).toEqual(['deleted workspace:README.md']);
  });

  test('changes are what differs, however it came about', async () => {
    const names = [
      'edited',
      'touched',
      'restored',
      'mode',
      'gone',
      'remade/lost',
      'remade/sub/back',
      'moved/a',
      'flat/a',
    ];
    const { open } = await machine(user, Object.fromEntries(names.map((name) => [`work/${name}`, 'old'])));
    const { run, changes } = await open();
    const steps = [
      'printf new > edited; touch touched; printf x > restored; printf old > restored; chmod +x mode; rm gone',
      'rm -r remade; mkdir -p remade/sub; printf old > remade/sub/back; mv moved there; rm -r flat; touch flat',
      'mkdir locked; printf hidden > locked/a; chmod 0 locked/a locked; mkfifo pipe; touch "$(printf "odd\\377")"',
      'echo x > ~/.bashrc; rm ~/.aws/credentials; touch /tmp/scratch',
    ];
    for (const step of steps) expect(await run(`set -e; ${step}`)).toMatchObject({ code: 0, err: '' });
    const found = await changes();
    expect(summary(found)).toEqual([
      ...['modified workspace:edited', 'modified workspace:flat', 'deleted workspace:flat/a', 'deleted workspace:gone'],
      ...['created workspace:locked', 'created workspace:locked/a', 'modified workspace:mode'],
      ...[
        'deleted workspace:moved',
        'deleted workspace:moved/a',
        'created workspace:odd\ufffd',
        'created workspace:pipe',
      ],
      ...['deleted workspace:remade/lost', 'created workspace:there', 'created workspace:there/a'],
      ...['deleted home:.aws/credentials', 'created home:.bashrc'],
    ]);
    expect(found.cut).toBe(false);
    expect(found.changes.find(({ path }) => path === 'locked/a')).toMatchObject({
      mode: 0,
      content: { text: 'hidden' },
    });
  });

  test('a link is never followed out of the view', async () => {
    const { at, open, outside } = await machine(user, {
      'home/key': 'REAL',
      'work/docs/a': 'inside',
      'work/old/key': '',
    });
    const { run, read, changes } = await open();
    const link = `ln -s ${at('home/key')} file; rm -r old; ln -s ${at('home')} old; ln -s ../home/key up`;
    await run(`${link}; ln -s docs near; ln -s "$PWD/near/a" whole; ln -s loop loop; mkfifo pipe`);
    const escapes = ['file', 'old/key', 'up', '../home/key', at('home/key')];
    for (const path of [...escapes, 'loop', 'pipe', 'docs', 'missing']) expect(await read(path), path).toBeUndefined();
    for (const path of ['near/a', 'whole']) expect((await read(path)).text).toBe('inside');
    const found = await changes();
    expect(JSON.stringify(found)).not.toContain('REAL');
    expect(found.changes).toContainEqual(expect.objectContaining({ path: 'old', how: 'modified', kind: 'link' }));
    expect((await outside(`${link}; cat ${escapes.join(' ')}`)).out).toBe('REAL'.repeat(5));
  });

  test('the record says where it is cut', async () => {
    const { run, changes } = await (await machine(user)).open();
    await run(`yes | head -c ${2 ** 20 + 1} > big`);
    expect(await changes()).toMatchObject({
      cut: false,
      changes: [{ content: { text: 'y\n'.repeat(2 ** 19), cut: true } }],
    });
    await run('cd; seq 5001 | xargs touch');
    const found = await changes();
    expect(found).toMatchObject({ cut: true, changes: { length: 5001 } });
  });

  test('folders with odd names, behind links and inside each other keep their paths', async () => {
    const odd = 'a b,c:d\\é';
    const tree = { [`${odd}/app/vendor/a`]: 'a', [`${odd}/b`]: 'b', alias: { link: `@/${odd}` } };
    const { at, open } = await machine(user, tree);
    const { run } = await open({ workspace: at(`${odd}/app`), mounts: [at('alias'), at(`${odd}/app/vendor`)] });
    const { out } = await run(
      `pwd; cat vendor/a ${at('alias/b')}; for f in c vendor/c ../c; do touch $f; echo $?; done`,
    );
    expect(out).toBe(`${at(odd)}/app\nab0\n1\n1\n`);
  });

  test('programs and packages in the real HOME work, and what is around them is hidden', async () => {
    const script = (word) => `#!/bin/sh\necho ${word}`;
    const logins = [
      '.npmrc',
      '.cargo/credentials.toml',
      '.local/share/tool/auth.json',
      '.nvm/versions/node/v1/lib/.npmrc',
    ];
    const tree = {
      ...Object.fromEntries([...logins, 'agents/notes', 'lib/notes'].map((path) => [`home/${path}`, 'REAL'])),
      'home/bin/own': script('own'),
      'home/.cargo/bin/crate': script('crate'),
      'home/.nvm/versions/node/v1/lib/node_modules/agent/cli': '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/word"',
      'home/.nvm/versions/node/v1/lib/node_modules/agent/word': 'npm\n',
      'home/.nvm/versions/node/v1/bin/agent': { link: '../lib/node_modules/agent/cli' },
      'home/.nvm/current': { link: 'versions/node/v1' },
      'home/.local/share/tool/versions/1': script('single'),
      'home/.local/bin/single': { link: '@/home/.local/share/tool/versions/1' },
      'home/agents/named': script('named'),
      'home/pythons/3/bin/python3': '#!/bin/sh\ncat @/home/pythons/3/lib/word',
      'home/pythons/3/lib/word': 'venv\n',
      'home/code/app/.venv/pyvenv.cfg': '',
      'home/code/app/.venv/bin/python': { link: '@/home/pythons/3/bin/python3' },
      'home/code/node_modules/above/index.js': 'console.log("above")',
    };
    const PATH = '@/home/bin:@/home/.cargo/bin:@/home/.nvm/current/bin:@/home/.local/bin:@/home:/usr/bin:/bin';
    const { at, open, outside } = await machine(user, tree, { PATH });
    const site = '"$(python3 -m site --user-site)"';
    await outside(`mkdir -p ${site} && echo 'print("user")' > ${site}/mine.py`);
    const { run } = await open({ workspace: at('home/code/app'), programs: [at('home/agents/named')] });
    const all = `own; crate; agent; single; ${at('home/agents/named')}; .venv/bin/python; node -e 'require("above")'; python3 -m mine`;
    expect(await run(all)).toMatchObject({ out: 'own\ncrate\nnpm\nsingle\nnamed\nvenv\nabove\nuser\n', err: '' });
    const search = `grep -rl REAL ${at('home')} | wc -l`;
    expect((await outside(search)).out).toBe('6\n');
    expect((await run(search)).out).toBe('0\n');
    expect((await run(`touch ${at('home/.cargo/bin/crate')}`)).err).toContain('Read-only');
  });
});

test.skipIf(!hasSandbox || process.getuid?.() !== 0)(
  "another user's file in the workspace can be changed",
  async () => {
    const { at, open } = await machine(ORDINARY, { 'work/built/a': 'a' });
    for (const path of ['work/built', 'work/built/a']) chownSync(at(path), 0, 0);
    const { run, changes } = await open();
    expect(await run('echo b > built/a')).toMatchObject({ code: 0 });
    expect(summary(await changes())).toEqual(['modified workspace:built/a']);
  },
);

test.skipIf(!hasSandbox)("a command that can't enter the workspace exits 126, and the change shows", async () => {
  const { run, changes } = await (await machine(ORDINARY)).open();
  await run('chmod 0 .');
  expect(await run('true')).toMatchObject({ code: 126 });
  expect(summary(await changes())).toEqual(['modified workspace:.']);
});

test.skipIf(!hasSandbox)('bad options are refused', async () => {
  const { at, open } = await machine(ORDINARY, { 'work/docs/a': '' });
  await expect(open({ workspace: at('missing') })).rejects.toThrow('is not a folder');
  await expect(open({ mounts: ['/etc'] })).rejects.toThrow('a folder of its own');
  await expect(open({ files: { 'a/../../b': '' } })).rejects.toThrow("can't be put in the sandbox");
  await expect(open({ files: { docs: '' } })).rejects.toThrow('docs is a folder');
  await expect(open({ limits: { bytes: 0 } })).rejects.toThrow('cap on bytes');
  await expect((await open()).run('true', { A: 'a\0b' })).rejects.toThrow('null byte');
});
