import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { splitDataUrl } from '../carriers/data-url.js';
import { extensionOf } from '../carriers/medium.js';
import { chatPart } from '../wire/chat/content.js';
import { programEnvironment } from './isolation.js';
import type { AgentEnd, WireTask, Worker } from './protocol.js';
import { watchErrors } from './stderr.js';

/** Of a longer output, the end is kept as the answer. */
const LONGEST_ANSWER = 100_000;

/** The task as a file, with each medium beside it as a file of its own. */
function writeTask(folder: string, { model, systemPrompt, parts, maxTurns, mcpUrl }: WireTask): string {
  const stored = parts.map((part, i) => {
    if (part.type === 'text') return part;
    const { mimeType, base64 } = splitDataUrl(part.url);
    const path = join(folder, `part-${i + 1}.${extensionOf({ mimeType })}`);
    writeFileSync(path, base64, 'base64');
    return { ...part, path };
  });
  const file = join(folder, 'task.json');
  const content = parts.map(chatPart);
  writeFileSync(file, JSON.stringify({ model, systemPrompt, parts: stored, content, maxTurns, mcpUrl }));
  return file;
}

/** An SDK whose variables were missing would aim at its real host. */
function sdkVariables({ baseUrl, apiKey }: WireTask): NodeJS.ProcessEnv {
  const { origin } = new URL(baseUrl);
  const each = (value: string, ...names: string[]): [string, string][] => names.map((name) => [name, value]);
  // The names with API_BASE are LiteLLM's and LlamaIndex's, and ANTHROPIC_API_URL is LangChain's.
  return Object.fromEntries([
    ...each(baseUrl, 'OPENAI_BASE_URL', 'OPENAI_API_BASE'),
    ...each(origin, 'ANTHROPIC_BASE_URL', 'ANTHROPIC_API_BASE', 'ANTHROPIC_API_URL'),
    ...each(origin, 'GOOGLE_GEMINI_BASE_URL', 'GEMINI_API_BASE'),
    ...each(apiKey, 'OPENAI_API_KEY', 'ANTHROPIC_API_KEY'),
    ...each(apiKey, 'GOOGLE_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'),
  ]);
}

/** The program, its shell and whatever they started. */
function killAll({ pid }: ChildProcess): void {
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
  return { how, message: `The program exited (${signal ?? `code ${code}`})${cause}` };
}

function runProgram(command: string, task: WireTask, folder: string, signal: AbortSignal): Promise<AgentEnd> {
  const child = spawn(command, {
    shell: true,
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...programEnvironment(),
      ...sdkVariables(task),
      INROAD_TASK: writeTask(folder, task),
      INROAD_MCP_URL: task.mcpUrl,
    },
  });
  const cause = watchErrors(child.stderr, true);
  let answer = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    answer = (answer + chunk).slice(-LONGEST_ANSWER);
  });
  const kill = (): void => killAll(child);
  signal.addEventListener('abort', kill);
  child.on('exit', () => {
    kill();
    // A process that left the group may still hold the pipes.
    setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref();
  });
  return new Promise<AgentEnd>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, killedBy) => resolve(endOf(code, killedBy, answer, cause())));
  }).finally(() => signal.removeEventListener('abort', kill));
}

/** Starts a user's program once for each agent, in the working folder. What it prints is the agent's answer. */
export function programWorker(command: string): Worker {
  return {
    ready: Promise.resolve(),
    spent: () => false,
    async run(task, signal) {
      if (signal.aborted) return { how: 'failed', message: 'Aborted' };
      const folder = mkdtempSync(join(tmpdir(), 'inroad-task-'));
      try {
        return await runProgram(command, task, folder, signal);
      } catch (error) {
        return { how: 'failed', message: `The program could not start: ${messageOf(error)}` };
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    },
    // Each program ends with its run.
    async stop() {},
  };
}
