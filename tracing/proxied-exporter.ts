// OTLP over HTTP through a proxy, which OpenTelemetry's own exporters can't use. It takes the same variables as they do.

import type { Agent } from 'node:https';
import { gzipSync } from 'node:zlib';
import { convertLegacyHttpOptions } from '@opentelemetry/otlp-exporter-base/node-http';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan, SpanExporter } from '@opentelemetry/sdk-trace';
import { EnvHttpProxyAgent, RetryAgent, request } from 'undici';
import type { ProxySettings } from '../base/proxy.js';
import { rejectionIn } from './partial-success.js';

const FORMATS = {
  'http/protobuf': { serializer: ProtobufTraceSerializer, contentType: 'application/x-protobuf' },
  'http/json': { serializer: JsonTraceSerializer, contentType: 'application/json' },
};

/** The answers after which OTLP allows another try. */
const RETRIES = { methods: ['POST'], statusCodes: [429, 502, 503, 504], maxRetries: 3 };

export async function proxiedExporter(
  url: string,
  protocol: keyof typeof FORMATS,
  proxy: ProxySettings,
): Promise<SpanExporter> {
  const { serializer, contentType } = FORMATS[protocol];
  const config = convertLegacyHttpOptions({ url }, 'TRACES', 'v1/traces', { 'Content-Type': contentType });
  const { ca, cert, key } = ((await config.agentFactory('https:')) as Agent).options;
  const dispatcher = new RetryAgent(new EnvHttpProxyAgent({ ...proxy, connect: { ca, cert, key } }), RETRIES);
  const isZipped = config.compression === 'gzip';

  async function send(spans: ReadableSpan[]): Promise<void> {
    const bytes = serializer.serializeRequest(spans) ?? new Uint8Array();
    const { statusCode, body } = await request(url, {
      method: 'POST',
      headers: { ...(await config.headers()), ...(isZipped && { 'Content-Encoding': 'gzip' }) },
      body: isZipped ? gzipSync(bytes) : bytes,
      signal: AbortSignal.timeout(config.timeoutMillis),
      dispatcher,
    });
    const answer = await body.bytes();
    if (statusCode >= 300) throw new Error(`HTTP ${statusCode}`);
    const rejection = rejectionIn(serializer.deserializeResponse(answer).partialSuccess);
    if (rejection) throw new Error(rejection);
  }

  return {
    export(spans, done) {
      send(spans).then(
        () => done({ code: 0 }),
        (error) => done({ code: 1, error }),
      );
    },
    shutdown: () => dispatcher.close(),
  };
}
