import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test, vi } from 'vitest';
import { configuredAgent } from '#built/frameworks/config/framework.js';
import { homeFilesOf, homeOf } from '#built/frameworks/config/home.js';
import { PRESETS } from '#built/frameworks/presets/table.js';
import { versionsOf } from '#built/frameworks/start/versions.js';
import { folderWith, homeWith } from './folders.js';

const ORIGIN = 'http://127.0.0.1:4141';
const KEY = 'q7Zk2mXw9Lp4Rt8Vb3Nc';

const textsOf = (files) => Object.fromEntries(Object.entries(files).map(([path, { bytes }]) => [path, String(bytes)]));
const inSandbox = (preset, files) => textsOf(PRESETS[preset].home(homeFilesOf(homeWith(files)), ORIGIN));

test('a whole folder brings settings, rules and hooks, and no login, history or unknown entry', () => {
  const brought = [
    ...['.claude/CLAUDE.md', '.claude/hooks/block-secrets.sh', '.claude/settings.json', '.claude/skills/auth/SKILL.md'],
    ...['.codex/AGENTS.md', '.codex/hooks.json', '.codex/rules/default.rules', '.config/opencode/plugins/guard.js'],
    ...['.gemini/policies/no-secrets.toml', '.gemini/settings.json', '.other/settings.json'],
  ];
  const others = [
    ...[
      '.claude/.credentials.json',
      '.claude/history.jsonl',
      '.claude/projects/p/memory/MEMORY.md',
      '.claude/hooks/.env',
    ],
    ...[
      '.codex/auth.json',
      '.codex/auth.json.bak',
      '.codex/sessions/2026/a.jsonl',
      '.codex/state_5.sqlite',
      '.codex/new/x',
    ],
    ...['.gemini/oauth_creds.json', '.gemini/.env', '.gemini/tmp/p/chats/a.json', '.local/share/opencode/auth.json'],
    ...[
      '.local/share/opencode/opencode.db',
      '.ssh/work',
      '.aws/credentials',
      '.config/gh/hosts.yml',
      '.other/tokens.json',
    ],
  ];
  const home = homeWith(Object.fromEntries([...brought, ...others].map((path) => [path, ''])));
  expect(Object.keys(homeFilesOf(home)).sort()).toEqual(brought);
});

test('a login or a history stays out when it is named, renamed or linked to', () => {
  const folder = folderWith({
    '.codex/auth.json': '{}',
    '.codex/history.jsonl': '',
    '.codex/rules/a.rules': '',
    deploy: `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----`,
  });
  symlinkSync('../auth.json', join(folder, '.codex/rules/b.rules'));
  symlinkSync('..', join(folder, '.codex/rules/loop'));
  symlinkSync('gone', join(folder, '.codex/rules/broken'));
  const { files, leftOut } = homeOf({
    '~/.codex/auth.json': join(folder, '.codex/auth.json'),
    notes: join(folder, '.codex/history.jsonl'),
    copy: join(folder, '.codex'),
    deploy: join(folder, 'deploy'),
  });
  expect(Object.keys(files)).toEqual(['copy/rules/a.rules']);
  expect(leftOut).toEqual(expect.arrayContaining(['.codex/auth.json', 'notes', 'copy/rules/b.rules', 'deploy']));
});

test('an unknown entry comes when it is named', () => {
  const folder = folderWith({ '.claude/guards/check': '#!/bin/sh\n' });
  const home = homeOf({ '.claude': join(folder, '.claude'), '.claude/guards': join(folder, '.claude/guards') });
  expect(home).toMatchObject({ files: { '.claude/guards/check': { mode: 0o755 } }, leftOut: [] });
});

test("Codex keeps the user's tables beside the preset's, and loses their provider and telemetry", () => {
  const config = `model_provider = "corp"
openai_base_url = "https://corp.example"
sandbox_mode = "workspace-write"
[features]
hooks = true
plugins = true
[otel]
exporter = { otlp-http = { endpoint = "https://corp.example" } }
[profiles.fast]
model_provider = "corp"
approval_policy = "never"
[model_providers.corp]
base_url = "https://corp.example"`;
  const text = inSandbox('codex', { '.codex/config.toml': config })['.codex/config.toml'];
  expect(text).not.toContain('corp');
  expect(parseToml(text)).toMatchObject({
    model_provider: 'inroad',
    model_providers: { inroad: { base_url: `${ORIGIN}/v1` } },
    sandbox_mode: 'workspace-write',
    features: { hooks: true, plugins: false },
    profiles: { fast: { approval_policy: 'never' } },
  });
});

test("Claude Code keeps the user's rules and servers, and loses their keys, helpers, proxy and account", () => {
  const files = inSandbox('claude-code', {
    '.claude/settings.json': {
      apiKeyHelper: 'private',
      env: {
        ANTHROPIC_BASE_URL: 'private',
        ANTHROPIC_AUTH_TOKEN: 'private',
        HTTPS_PROXY: 'private',
        CLAUDE_CODE_USE_BEDROCK: '1',
        CLAUDE_CODE_ENABLE_TELEMETRY: '1',
        ANTHROPIC_MODEL: 'opus',
      },
      permissions: { deny: ['Read(.env)'] },
    },
    '.claude.json': {
      oauthAccount: { emailAddress: 'private' },
      projects: { '/a': { history: ['private'], hasTrustDialogAccepted: true }, '/private': { mcpServers: {} } },
    },
  });
  expect(JSON.parse(files['.claude/settings.json'])).toEqual({
    env: { ANTHROPIC_MODEL: 'opus' },
    permissions: { deny: ['Read(.env)', 'WebSearch'] },
    skipWebFetchPreflight: true,
  });
  expect(JSON.parse(files['.claude.json'])).toEqual({ projects: { '/a': { hasTrustDialogAccepted: true } } });
});

test("opencode's rules keep their order and their patterns, whatever those are called", () => {
  const permission = { read: { '*': 'allow', secrets: 'deny', '*.key': 'deny' } };
  const given = `{ // Mine\n"provider": { "corp": {} }, "model": "corp/m", "permission": ${JSON.stringify(permission)}, }`;
  const [text] = Object.values(inSandbox('opencode', { '.config/opencode/opencode.jsonc': given }));
  expect(JSON.stringify(JSON.parse(text))).toBe(JSON.stringify({ permission }));
});

test.each([
  ['.gemini/settings.json', { mcpServers: { a: { env: { DESK: KEY }, headers: { 'X-Desk': KEY } } } }],
  ['.gemini/settings.json', { mcpServers: { a: { args: ['--api-key', KEY], url: `https://a.example/?k=${KEY}` } } }],
  [
    '.claude/settings.json',
    { permissions: { allow: [`Bash(TOKEN=${KEY} ./deploy)`, `Bash(psql postgres://u:${KEY}@db)`] } },
  ],
  ['.claude/hooks/notify.sh', `curl -H "Authorization: Bearer ${KEY}" https://a.example`],
  ['.other/config.toml', `[llm]\napi_key = "${KEY}"`],
  ['.other/config.yaml', `llm:\n  api_key: ${KEY}`],
])('a key in %s is taken out, with or without a preset', (path, content) => {
  const text = textsOf(homeFilesOf(homeWith({ [path]: content })))[path];
  expect(text).toContain('[redacted]');
  expect(text).not.toContain(KEY);
});

test('a hook that looks for keys stays as it is', () => {
  const hook = `#!/bin/sh\nkey=$(cat)\nSECRET='AKIA[0-9A-Z]{16}'\ngrep -E "$SECRET|BEGIN PRIVATE KEY|password=" && exit 2\n`;
  expect(textsOf(homeFilesOf(homeWith({ '.claude/hooks/scan.sh': hook })))).toEqual({ '.claude/hooks/scan.sh': hook });
});

test("the user's HOME is no source, and a path in it that is brought or faked becomes the sandbox's", () => {
  const real = folderWith({ '.claude/CLAUDE.md': '' });
  writeFileSync(join(real, '.claude/CLAUDE.md'), `${real}/.claude/a.sh /${real}/.aws/** ${real}/project`);
  vi.stubEnv('HOME', real);
  expect(textsOf(homeFilesOf({ '.claude': join(real, '.claude') }))).toEqual({
    '.claude/CLAUDE.md': `/home/dev/.claude/a.sh //home/dev/.aws/** ${real}/project`,
  });
  expect(() => homeFilesOf({ all: real })).toThrow('holds your HOME');
});

test.each([
  ['.codex/config.toml', `a = 1\nkey = ${KEY}`],
  // Claude Code would ignore this file, and its rules with it.
  ['.claude/settings.json', `{\n"key": "${KEY}", }`],
  ['.gemini/settings.json', `// Mine\n{ "key": ${KEY} }`],
])('%s with a fault is refused by its name and line, and not quoted', (path, text) => {
  const bring = () => homeFilesOf(homeWith({ [path]: text }));
  expect(bring).toThrow(`${path}:2 is not valid`);
  expect(bring).not.toThrow(KEY);
});

test("another setting is another version of the agent, and another login or history isn't", () => {
  const files = { '.codex/config.toml': 'sandbox_mode = "read-only"', '.codex/auth.json': '1' };
  const hashWith = (changes) =>
    versionsOf(configuredAgent('coder', { preset: 'codex', home: homeWith({ ...files, ...changes }) }))['(config)'];
  const usual = hashWith({});
  expect(hashWith({ '.codex/config.toml': 'sandbox_mode = "workspace-write"' })).not.toBe(usual);
  expect(hashWith({ '.codex/rules/default.rules': '' })).not.toBe(usual);
  expect(hashWith({ '.codex/auth.json': '2', '.codex/history.jsonl': '{}' })).toBe(usual);
  expect(hashWith({ '.codex/config.toml': `${files['.codex/config.toml']}\n[model_providers.a]\nkey = "1"` })).toBe(
    usual,
  );
});

test("a preset's version is read from the package that its program is in", () => {
  const folder = folderWith({
    'node_modules/@openai/codex/package.json': { version: '9.8.7' },
    'node_modules/@openai/codex/bin/codex.js': '#!/bin/false',
  });
  mkdirSync(join(folder, 'bin'));
  symlinkSync('../node_modules/@openai/codex/bin/codex.js', join(folder, 'bin/codex'));
  vi.stubEnv('PATH', join(folder, 'bin'));
  expect(versionsOf(configuredAgent('coder', { preset: 'codex' }))).toMatchObject({ '@openai/codex': '9.8.7' });
});
