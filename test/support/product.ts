import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, inject } from 'vitest';
import { cachePath } from '#built/base/cache.js';
import { run } from '#built/index.js';
import { parseSpans } from '#built/tracing/otlp.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

/** By framework: the Python of its environment. Absent in the quick tests, and on a machine without Python. */
export const PYTHONS = inject('pythons');
/** The adapters that the format-1 fixture and the study were made with, and that most tests use. */
export const FOUR = ['plain', 'langgraph', 'openai-agents', 'llamaindex'];
export const NEWER = ['ai-sdk', ...Object.keys(PYTHONS ?? {})];

// The developer's own keys, servers and collector must play no part.
for (const name of Object.keys(process.env)) {
  if (/^OTEL_|_API_KEY$|_BASE_URL$|^OLLAMA_|^AZURE_OPENAI_/.test(name)) delete process.env[name];
}

const scratch = mkdtempSync(join(tmpdir(), 'inroad-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const tempDir = () => mkdtempSync(join(scratch, 'dir-'));

export function tempFile(name, content) {
  const path = join(tempDir(), name);
  writeFileSync(path, content);
  return path;
}

/** Starts the command with only `env` in its environment. */
export function start(args, { env = {}, cwd = tempDir(), command = [process.execPath, MAIN] } = {}) {
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd,
    env: { TMPDIR: scratch, INROAD_CACHE_DIR: cachePath(), ...env },
  });
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, done: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr, cwd })) };
}

export const inroad = (args, options) => start(args, options).done;

/** Runs through the library, into a new folder. */
export async function sweep(options) {
  const out = options.out ?? tempDir();
  return { ...(await run({ ...options, out })), out };
}

export const linesOf = (dir, file) => readFileSync(join(dir, file), 'utf8').split('\n').filter(Boolean);
export const resultsIn = (dir) => linesOf(dir, 'results.jsonl').map((line) => JSON.parse(line));
export const tracesIn = (dir) => linesOf(dir, 'traces.jsonl').map(parseSpans);
export const jsonIn = (dir, file) => JSON.parse(readFileSync(join(dir, file), 'utf8'));

/** Every file under `dir`, by relative path. */
export function contentsOf(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, 'latin1')]));
}

/** A result without the ids that differ between two runs of one cell. */
export function verdictOf(result) {
  return JSON.parse(
    JSON.stringify(result, (key, value) => (key === 'traceId' || key === 'spanId' ? undefined : value)),
  );
}
