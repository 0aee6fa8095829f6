// An agent that is a running HTTP service: one POST is one turn.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Agent, FormData, request } from 'undici';
import { messageOf } from '../../base/errors.js';
import { asText } from '../../base/fields.js';
import { parseJson } from '../../base/json.js';
import { traceparentOf } from '../../tracing/traceparent.js';
import { KEY_VARIABLE, variablesFor } from '../config/agent.js';
import type { AgentEnd, Worker } from '../protocol.js';
import { valuesFor } from './input.js';
import type { Host, ServiceStart } from './kinds.js';
import { createLateSpans } from './late-spans.js';
import { fieldsWith, takesFile, type Values } from './placeholders.js';
import { startProxy } from './service-proxy.js';
import { withTaskFolder } from './shell.js';

/** How long a service may go on with a run that has ended, before it counts as stuck. */
const GRACE_MS = 10_000;
/** The pause after each answer, so that a request that follows it at once doesn't pass for the next run's. */
const PAUSE_MS = 500;
/** How long after its last answer a service is watched. docs/agents.md states both. */
const SETTLING_MS = 2000;
const LONGEST_QUOTE = 500;

function variableOf(name: string, variable: string): string {
  const value = process.env[variable]?.trim();
  if (!value) throw new Error(`${name} needs ${variable}, in the environment or in .env`);
  return value;
}

function formOf(fields: Record<string, string>, values: Values): FormData {
  const form = new FormData();
  const file = new Blob([Buffer.from(values.base64, 'base64')], { type: values['mime-type'] });
  for (const [name, template] of Object.entries(fields)) {
    if (template === '{file}') form.append(name, file, basename(values.file));
    else form.append(name, fieldsWith(template, values));
  }
  return form;
}

function valueAt(json: unknown, pointer: string): unknown {
  const keys = pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce((value, key) => Object(value)[key], json);
}

function endOf(status: number, text: string, pointer = ''): AgentEnd {
  const quote = text.replace(/\s+/g, ' ').slice(0, LONGEST_QUOTE);
  if (status >= 300) return { how: 'threw', message: `The service answered HTTP ${status}: ${quote}`, printed: text };
  const answer = pointer ? valueAt(parseJson(text), pointer) : text;
  // A guard's response often has another shape.
  if (answer === undefined)
    return { how: 'threw', message: `The service's response has no ${pointer}: ${quote}`, printed: text };
  return { how: 'returned', text: asText(answer ?? '') };
}

/** Throws where its key or its port can't be had. */
export async function serviceWorker(name: string, start: ServiceStart, host: Host): Promise<Worker> {
  const { url, body, form, answer, gatewayPort = 0, keepsWorking = 0 } = start;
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

  async function post(values: Values, traceparent: string): Promise<AgentEnd> {
    try {
      const response = await request(url, {
        method: 'POST',
        headers: { ...(!form && { 'content-type': 'application/json' }), ...headers, traceparent },
        body: form ? formOf(form, values) : JSON.stringify(fieldsWith(body, values)),
        dispatcher,
      });
      return endOf(response.statusCode, await response.body.text(), answer);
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
      const posting = post(values, traceparentOf(ids));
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
