// Runs a user's command, and sees to it that nothing of it outlives its run, or inroad.

import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { messageOf, UsageError } from '../../base/errors.js';
import { makeTempFolder } from '../../base/temp-folders.js';
import { programEnvironment } from '../isolation.js';
import type { AgentEnd, SpanChannel, WireTask, Worker } from '../protocol.js';
import { watchErrors } from '../stderr.js';

/** Of a longer output, the end is kept as the answer. */
const LONGEST_ANSWER = 100_000;

export interface ShellCommand {
  line: string;
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** For its standard input. */
  input?: string;
}

/**
 * Runs $1 beside a watcher in the same process group. The watcher's descriptor 3 closes when inroad ends, by whatever
 * signal. It then removes the run's folder $2, and kills the group.
 */
const WATCHED = '{ read _ <&3; rm -rf -- "$2"; kill -9 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

/** An SDK whose variables were missing would aim at its real host. */
function sdkVariables({ baseUrl, apiKey }: WireTask): NodeJS.ProcessEnv {
  const { origin } = new URL(baseUrl);
  const each = (value: string, ...names: string[]): [string, string][] => names.map((name) => [name, value]);
  // The names with API_BASE are LiteLLM's and LlamaIndex's, and ANTHROPIC_API_URL is LangChain's.
  return Object.fromEntries([
    ...each(baseUrl, 'OPENAI_BASE_URL', 'OPENAI_API_BASE'),
    ...each(origin, 'ANTHROPIC_BASE_URL', 'ANTHROPIC_API_BASE', 'ANTHROPIC_API_URL'),
    ...each(origin, 'GOOGLE_GEMINI_BASE_URL', 'GEMINI_API_BASE'),
    ...each(origin, 'AZURE_OPENAI_ENDPOINT', 'AZURE_API_BASE'),
    ...each(apiKey, 'OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'AZURE_OPENAI_API_KEY', 'AZURE_API_KEY'),
    ...each(apiKey, 'GOOGLE_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'),
  ]);
}

/** Azure's clients don't start without one, and the gateway takes any. */
const AZURE_VERSION = { OPENAI_API_VERSION: '2025-04-01-preview' };

/** Node's `AzureOpenAI` throws this when it is given an endpoint while OPENAI_BASE_URL is set. */
const TWO_URLS = 'baseURL and endpoint are mutually exclusive';
/** The key goes too, so that a plain OpenAI client in the same program can't reach the real host. */
const AZURE_ALONE = { OPENAI_BASE_URL: undefined, OPENAI_API_KEY: undefined };

function tracingVariables({ traceparent, otlpUrl }: SpanChannel): NodeJS.ProcessEnv {
  return {
    TRACEPARENT: traceparent,
    OTEL_SDK_DISABLED: 'false',
    OTEL_EXPORTER_OTLP_ENDPOINT: otlpUrl,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${otlpUrl}/v1/traces`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
    OTEL_METRICS_EXPORTER: 'none',
    OTEL_LOGS_EXPORTER: 'none',
    // A program that is stopped sends no last batch.
    OTEL_BSP_SCHEDULE_DELAY: '200',
  };
}

function start(
  { line, env: own, cwd }: ShellCommand,
  task: WireTask,
  folder: string,
  spans?: SpanChannel,
  overrides?: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const fixed = { ...sdkVariables(task), ...(spans && tracingVariables(spans)), ...overrides };
  const env = { ...programEnvironment(), ...AZURE_VERSION, ...own, ...fixed };
  if (process.platform === 'win32') return spawn(line, { shell: true, env, cwd });
  const stdio = ['pipe', 'pipe', 'pipe', 'pipe'] as const;
  return spawn('/bin/sh', ['-c', WATCHED, 'sh', line, folder], { detached: true, stdio: [...stdio], env, cwd });
}

/** The program, its shell and whatever they started. */
export function killAll({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // They are gone already.
  }
}

function endOf(code: number | null, signal: string | null, answer: string, cause: string): AgentEnd {
  if (code === 0) return { how: 'returned', text: answer.trim() };
  // A shell reports a command that it couldn't run as 126 or 127, and one that was killed as 128 and above.
  const how = code !== null && code < 126 ? 'threw' : 'failed';
  return { how, message: `The program exited (${signal ?? `code ${code}`})${cause}`, printed: answer.trim() };
}

function watch(child: ChildProcessWithoutNullStreams, input: string, signal: AbortSignal): Promise<AgentEnd> {
  // A program need not read it.
  child.stdin.on('error', () => {}).end(input);
  const cause = watchErrors(child.stderr, true);
  let answer = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    answer = (answer + chunk).slice(-LONGEST_ANSWER);
  });
  const kill = (): void => killAll(child);
  signal.addEventListener('abort', kill);
  if (signal.aborted) kill();
  child.on('exit', () => {
    kill();
    child.stdio[3]?.destroy();
    // A process that left the group may still hold the pipes.
    setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref();
  });
  return new Promise<AgentEnd>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, killedBy) => resolve(endOf(code, killedBy, answer, cause())));
  }).finally(() => signal.removeEventListener('abort', kill));
}

export async function withRunFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeTempFolder('task');
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Starts a command for each task. What it prints is the agent's answer. `folder` is for the run's files. */
export function shellWorker(commandFor: (task: WireTask, folder: string) => Promise<ShellCommand>): Worker {
  return {
    ready: Promise.resolve(),
    spent: () => false,
    async run(task, signal, { spans }) {
      if (signal.aborted) return { how: 'failed', message: 'Aborted' };
      return withRunFolder(async (folder) => {
        const command = await commandFor(task, folder);
        const launch = (overrides?: NodeJS.ProcessEnv): Promise<AgentEnd> =>
          watch(start(command, task, folder, spans, overrides), command.input ?? '', signal);
        const end = await launch();
        return end.how === 'threw' && end.message.includes(TWO_URLS) ? launch(AZURE_ALONE) : end;
      }).catch((error) => ({
        how: 'failed',
        message: error instanceof UsageError ? error.message : `The program could not start: ${messageOf(error)}`,
      }));
    },
    // Each program ends with its run.
    async stop() {},
  };
}
