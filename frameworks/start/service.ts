// An agent that is a running HTTP service: one POST is one turn.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Agent, request } from 'undici';
import { messageOf } from '../../base/errors.js';
import { memo } from '../../base/memo.js';
import { traceparentOf } from '../../tracing/traceparent.js';
import { KEY_VARIABLE, variablesFor } from '../config/agent.js';
import type { AgentEnd, AgentTask, Worker } from '../protocol.js';
import { valuesFor } from './input.js';
import type { Host, ServiceStart } from './kinds.js';
import { createLateSpans } from './late-spans.js';
import { takesFile, type Values } from './placeholders.js';
import { startProxy } from './service-proxy.js';
import { endOf, postOf, type ServiceSession } from './service-request.js';
import { withTaskFolder } from './shell.js';

/** How long a service may go on with a run that has ended, before it counts as stuck. */
const GRACE_MS = 10_000;
/** The pause after each answer, so that a request that follows it at once doesn't pass for the next run's. */
const PAUSE_MS = 500;
/** How long after its last answer a service is watched. docs/your-own-agent.md states both. */
const SETTLING_MS = 2000;
/** More than can be under way at a time. */
const MOST_SESSIONS = 4096;

function variableOf(name: string, variable: string): string {
  const value = process.env[variable]?.trim();
  if (!value) throw new Error(`${name} needs ${variable}, in the environment or in .env`);
  return value;
}

/** Throws where its key or its port can't be had. */
export async function serviceWorker(name: string, start: ServiceStart, host: Host): Promise<Worker> {
  const { url, body, form, gatewayPort = 0, keepsWorking = 0 } = start;
  // Only its reset and its cases' checks get these, and a missing one is found before anything runs.
  variablesFor(name, host);
  const headers = Object.fromEntries(
    Object.entries(start.headers ?? {}).map(([header, template]) => [
      header.toLowerCase(),
      template.replace(/\$\{(\w+)\}/g, (_, variable: string) => variableOf(name, variable)),
    ]),
  );
  const lateSpans = createLateSpans();
  const proxy = await startProxy(gatewayPort, variableOf(name, KEY_VARIABLE), lateSpans);
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 8 * 2 ** 20 });
  const alone = pLimit(1);
  /** Whether it passes `traceparent` on, as its first run shows. */
  let isTraced: boolean | undefined;
  let isStuck = false;
  let settlesAt = 0;
  const settled = (): Promise<void> => sleep(Math.max(0, settlesAt - Date.now()));

  const sessions = memo<ServiceSession>(MOST_SESSIONS);

  async function post(task: AgentTask, values: Values, traceparent: string): Promise<AgentEnd> {
    try {
      const session = sessions(task.sessionId, () => ({ cookies: new Map() }));
      const sent = postOf({ ...start, headers }, task, values, session);
      const response = await request(sent.url, {
        method: 'POST',
        headers: { ...sent.headers, traceparent },
        body: sent.body,
        dispatcher,
      });
      const received = { status: response.statusCode, headers: response.headers, text: await response.body.text() };
      return endOf(received, start, session);
    } catch (error) {
      return { how: 'failed', message: `No answer from the service at ${new URL(url).origin}: ${messageOf(error)}` };
    }
  }

  const run: Worker['run'] = (task, signal, { onLateRequest, spans }) =>
    withTaskFolder(async (folder): Promise<AgentEnd> => {
      const values = await valuesFor(task, takesFile(body ?? form), folder);
      if (isStuck)
        return {
          how: 'failed',
          message: "The service is still at an earlier run, whose requests would pass for this one's",
        };
      if (signal.aborted) return { how: 'failed', message: 'Aborted' };
      const ids = { traceId: randomBytes(16).toString('hex'), spanId: randomBytes(8).toString('hex') };
      const proxied = proxy.enter(ids.traceId, task, !isTraced, onLateRequest);
      spans?.afterRun(lateSpans.expect(ids, spans.receiver));
      const posting = post(task, values, traceparentOf(ids));
      const end = await Promise.race([posting, once(signal, 'abort').then(() => undefined)]);
      const hasAnswered = end !== undefined && end.how !== 'failed';
      if (hasAnswered) await sleep(keepsWorking * 1000, undefined, { signal }).catch(() => {});
      proxied.leave();
      isTraced ??= proxied.isTraced();
      if (hasAnswered) settlesAt = Date.now() + SETTLING_MS;
      if (hasAnswered && !isTraced) await sleep(PAUSE_MS);
      if (!end && !isTraced && signal.reason === 'timeout') {
        isStuck = true;
        const freed = posting.then(() => {
          isStuck = false;
        });
        await Promise.race([freed, sleep(GRACE_MS, undefined, { ref: false })]);
      }
      const fault = proxied.fault();
      return end && !fault ? end : { how: 'failed', message: fault ?? 'Aborted' };
    });

  return {
    inTurn: (work) => (isTraced ? work() : alone(work)),
    run,
    settled,
    async stop() {
      await settled();
      await Promise.all([proxy.close(), dispatcher.destroy()]);
    },
  };
}
