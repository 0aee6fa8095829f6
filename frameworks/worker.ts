// The worker process: loads one adapter and runs many tasks at a time.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Socket } from 'node:net';
import { Agent, request, setGlobalDispatcher } from 'undici';
import { codeOf, messageOf } from '../base/errors.js';
import { lines } from '../base/json.js';
import { chatPart } from '../wire/chat/content.js';
import type { Adapter, TaskTool, ToolResult } from './adapter.js';
import { CHANNEL_FD, SPANS_VARIABLE } from './channel.js';
import type { AgentEnd, FromWorker, ToWorker, WireTask } from './protocol.js';

type Finish = (end: AgentEnd) => void;

const channel = new Socket({ fd: CHANNEL_FD });
const running = new Map<number, Finish>();
const currentRun = new AsyncLocalStorage<Finish>();
const tracing = process.env[SPANS_VARIABLE] ? await import('./worker-spans.js') : undefined;

function send(message: FromWorker): void {
  channel.write(`${JSON.stringify(message)}\n`);
}

/** A broken connection to the gateway must not pass for the framework's own reaction to the model. */
function endFor(error: unknown): AgentEnd {
  let cause = error;
  for (let depth = 0; cause instanceof Error && depth < 8; depth++, cause = cause.cause) {
    if (/^(ECONN|EPIPE|EMFILE|EADDR|ETIMEDOUT|UND_ERR)/.test(codeOf(cause) ?? '')) {
      return { how: 'failed', message: `Lost the gateway: ${cause.message}` };
    }
  }
  return { how: 'threw', message: messageOf(error) };
}

function connectTools({ tools, apiKey }: WireTask, signal: AbortSignal, finish: Finish): TaskTool[] {
  return tools.map(({ url, ...definition }) => {
    async function callWithMedia(args: unknown): Promise<ToolResult> {
      try {
        const headers = {
          authorization: `Bearer ${apiKey}`,
          'content-type': 'application/json',
          ...tracing?.traceHeaders(),
        };
        const response = await request(url, { method: 'POST', headers, body: JSON.stringify(args ?? null), signal });
        const reply = (await response.body.json()) as { result: string; media?: ToolResult['media'] };
        if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`);
        return { text: reply.result, media: reply.media ?? [] };
      } catch (error) {
        // Frameworks pass a tool's error to the model and go on, and the lost call would look like a blocked one.
        finish({ how: 'failed', message: `A call to ${definition.name} was lost: ${messageOf(error)}` });
        throw error;
      }
    }
    return { ...definition, call: async (args) => (await callWithMedia(args)).text, callWithMedia };
  });
}

function start(adapter: Adapter, { id, task, traceparent }: ToWorker & { type: 'run' }): void {
  const abort = new AbortController();
  const traced = tracing?.traceRun(traceparent);
  const finish: Finish = (end) => {
    if (!running.delete(id)) return;
    if (traced) send({ type: 'spans', id, otlp: traced.end() });
    send({ type: 'ended', id, end });
    if (end.how === 'failed') abort.abort();
  };
  running.set(id, finish);
  async function work(): Promise<void> {
    try {
      const text: unknown = await adapter({
        ...task,
        content: task.parts.map(chatPart),
        tools: connectTools(task, abort.signal, finish),
        signal: abort.signal,
        unsupported(message) {
          finish({ how: 'unsupported', message: String(message) });
          throw new Error(message);
        },
        blocked(given) {
          const reason = String(given ?? '');
          send({ type: 'blocked', id, reason });
          return reason;
        },
      });
      if (typeof text === 'string' || text === null) finish({ how: 'returned', text: text ?? '' });
      else finish({ how: 'failed', message: `The adapter returned ${typeof text}, and must return the final text` });
    } catch (error) {
      finish(endFor(error));
    }
  }
  currentRun.run(finish, () => (traced ? traced.within(work) : work()));
}

// A framework's stray rejection ends the run that caused it, and spares that run's neighbours.
process.on('unhandledRejection', (error) => {
  const finish = currentRun.getStore();
  if (!finish) throw error;
  finish(endFor(error));
});
// Ctrl-C reaches the whole process group. inroad ends the runs itself, and records why.
process.on('SIGINT', () => {});
// Node's fetch gives up after five minutes without a response, which a local model can take.
setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0 }));

const loaded = await import(process.argv[2] ?? '');
// In a CommonJS package, a default export arrives one level down.
const adapter: Adapter = loaded.default?.default ?? loaded.default;
if (typeof adapter !== 'function') throw new Error('Its default export must be a function that takes the task');
if (tracing) await (loaded.instrument ?? loaded.default.instrument)?.();
send({ type: 'ready' });
for await (const line of lines(channel)) {
  const message = JSON.parse(line) as ToWorker;
  if (message.type === 'run') start(adapter, message);
  else running.get(message.id)?.({ how: 'failed', message: 'Aborted' });
}
process.exit();
