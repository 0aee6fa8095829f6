import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf, UsageError, unknownChoice } from '../base/errors.js';
import { type Route, routeTo } from '../base/proxy.js';
import type { Span } from './otlp.js';

const PROTOCOLS = ['http/protobuf', 'http/json', 'grpc'] as const;
/** Keeps a request well under the 20 MiB that Jaeger takes. */
const RUNS_A_REQUEST = 32;

export interface Collector {
  url: string;
  protocol: (typeof PROTOCOLS)[number];
  /** The user's variables that say how to reach it: headers, certificates, time-out, service name. */
  env: Record<string, string>;
  route: Route;
}

export interface Exporter {
  /** Queues one run. Resolves when it was sent or given up on, and never rejects. */
  send(spans: Span[]): Promise<void>;
  /** From now on, one failed request gives up on all that follow. While runs go on, each gets its try. */
  stopRetrying(): void;
  close(): Promise<{ sent: number; failed: number }>;
}

/** The collector named by `url`, or else by the standard variables, unless they switch export off. */
export function findCollector(
  url: string | undefined,
  env: NodeJS.ProcessEnv,
  useProxy?: boolean,
): Collector | undefined {
  const off = env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER?.trim() === 'none';
  const exact = url === undefined && env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  const given = url ?? (off ? undefined : exact || env.OTEL_EXPORTER_OTLP_ENDPOINT || undefined);
  if (given === undefined) return undefined;

  const name = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || 'http/protobuf';
  const protocol = PROTOCOLS.find((known) => known === name.trim());
  if (!protocol) throw unknownChoice('OTEL_EXPORTER_OTLP_PROTOCOL', name, PROTOCOLS);
  const target = URL.parse(protocol === 'grpc' && !given.includes('://') ? `https://${given}` : given);
  if (!target || !/^https?:$/.test(target.protocol)) {
    const source = url === undefined ? 'The OTEL_EXPORTER_OTLP endpoint variable' : '--otlp';
    throw new UsageError(`${source} needs an http or https URL, such as http://localhost:4318`);
  }
  if (protocol !== 'grpc' && !exact) target.pathname = target.pathname.replace(/(\/v1\/traces)?\/*$/, '/v1/traces');

  const wanted = /^OTEL_(EXPORTER_OTLP_|SERVICE_NAME$|RESOURCE_ATTRIBUTES$)/;
  const passed = Object.entries(env).filter(([key]) => wanted.test(key));
  const route = routeTo(target.href, useProxy, env);
  // gRPC has a client of its own, which reads these.
  const { httpProxy, httpsProxy, noProxy } = route.proxy ?? {};
  if (route.proxy && protocol === 'grpc') passed.push(['grpc_proxy', httpsProxy || httpProxy], ['no_proxy', noProxy]);
  return { url: target.href, protocol, route, env: Object.fromEntries(passed.map(([key, text]) => [key, text ?? ''])) };
}

/** Only the origin, since a path or a query may hold a key. */
export function sendingNotice({ url }: Collector): string {
  return `Sending whole traces to the collector at ${new URL(url).origin}`;
}

/**
 * Exports from a thread of its own. NodeSDK installs global providers and obeys samplers, limits and proxies from
 * the environment: in a thread it can't touch a host program's tracing, and sees only the collector's variables.
 */
export function startExporter({ env, ...workerData }: Collector, warn: (message: string) => void): Exporter {
  const thread = new Worker(new URL('./export-thread.js', import.meta.url), { workerData, env, execArgv: [] });
  const crashed = new Promise<string>((resolve) => thread.on('error', (error) => resolve(messageOf(error))));
  const queue: Span[][] = [];
  const totals = { sent: 0, failed: 0 };
  let patient = true;
  let givenUp = false;
  let turn = Promise.resolve();

  async function sendBatch(): Promise<void> {
    const batch = queue.splice(0, RUNS_A_REQUEST);
    if (givenUp) totals.failed += batch.length;
    if (givenUp || batch.length === 0) return;
    thread.postMessage(batch.flat());
    const reply = once(thread, 'message').then(([text]) => text as string | undefined, messageOf);
    const fault = await Promise.race([reply, crashed]);
    if (fault === undefined) {
      totals.sent += batch.length;
      return;
    }
    if (totals.failed === 0)
      warn(`Can't export to ${new URL(workerData.url).origin}: ${fault}${workerData.route.advice}`);
    totals.failed += batch.length;
    givenUp = !patient;
  }

  return {
    send(spans) {
      queue.push(spans);
      turn = turn.then(sendBatch);
      return turn;
    },
    stopRetrying() {
      patient = false;
    },
    async close() {
      patient = false;
      await turn;
      await thread.terminate();
      return totals;
    },
  };
}
