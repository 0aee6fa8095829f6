// OTLP over HTTP, as a user's agent sends it: protobuf or JSON, with or without gzip.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import protobuf from 'protobufjs';
import { messageOf } from '../../base/errors.js';
import { parseSpans, type Span } from '../otlp.js';
import type { SpanReceiver } from './intake.js';

const MOST_MEGABYTES = 32;

/** The fields that are read, by their numbers in OTLP. */
const TRACES = protobuf
  .parse(`syntax = "proto3";
    message Traces { repeated OfResource resourceSpans = 1; }
    message OfResource { repeated OfScope scopeSpans = 2; }
    message OfScope { repeated Span spans = 2; }
    message Span {
      bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5; int32 kind = 6;
      fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8;
      repeated Pair attributes = 9; repeated Event events = 11; Status status = 15;
    }
    message Event { fixed64 timeUnixNano = 1; string name = 2; repeated Pair attributes = 3; }
    message Status { string message = 2; int32 code = 3; }
    message Pair { string key = 1; Value value = 2; }
    message Value {
      oneof value { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4; List arrayValue = 5; }
    }
    message List { repeated Value values = 1; }`)
  .root.lookupType('Traces');

function protobufAsJson(bytes: Buffer): string {
  const traces = TRACES.toObject(TRACES.decode(bytes), { longs: String, bytes: String, arrays: true });
  const isId = (key: string): boolean => ['traceId', 'spanId', 'parentSpanId'].includes(key);
  return JSON.stringify(traces, (key, value) => (isId(key) ? Buffer.from(value, 'base64').toString('hex') : value));
}

async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MOST_MEGABYTES * 1e6) throw new Error(`It is larger than ${MOST_MEGABYTES} MB`);
    yield chunk;
  }
}

async function spansIn(request: IncomingMessage, isJson: boolean): Promise<Span[]> {
  const isZipped = request.headers['content-encoding'] === 'gzip';
  const sent = await buffer(limited(request.iterator({ destroyOnReturn: false })));
  const bytes = isZipped ? await buffer(limited(createGunzip().end(sent))) : sent;
  const spans = parseSpans(isJson ? bytes.toString() : protobufAsJson(bytes));
  if (!spans) throw new Error('It is no OTLP');
  return spans;
}

/** Answers a POST to `/v1/traces`. An SDK may send metrics and logs to the same endpoint: those are dropped. Never rejects. */
export async function answerOtlp(
  request: IncomingMessage,
  response: ServerResponse,
  receiver: SpanReceiver,
): Promise<void> {
  const isJson = request.headers['content-type']?.includes('json') === true;
  try {
    if (request.url?.endsWith('/traces')) receiver.take(await spansIn(request, isJson));
    response.writeHead(200, { 'content-type': isJson ? 'application/json' : 'application/x-protobuf' });
    response.end(isJson ? '{}' : '');
  } catch (error) {
    const reason = `A request with spans could not be read: ${messageOf(error)}`;
    receiver.lose(reason);
    response.writeHead(400, { 'content-type': 'text/plain' }).end(reason);
  }
  request.resume();
}
