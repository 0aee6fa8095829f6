// What the GenAI conventions ask for, and a stored trace holds in another form or on another span.
import type { Attributes } from '@opentelemetry/api';
import { z } from 'zod';
import { ATTR } from '../../tracing/attributes.js';
import { jsonAttribute, type Span } from '../../tracing/otlp.js';
import { APIS } from '../../wire/apis.js';
import { spanParametersOf } from '../../wire/span-parameters.js';
import type { Run } from './run.js';

/** Where the conventions' name for a provider isn't the one that users type. */
const PROVIDER_NAMES = new Map([
  ['google', 'gcp.gemini'],
  ['vertex', 'gcp.vertex_ai'],
  ['azure', 'azure.ai.openai'],
  ['bedrock', 'aws.bedrock'],
  ['mistral', 'mistral_ai'],
  ['xai', 'x_ai'],
]);

const COST = 'gen_ai.usage.cost';
const parametersSchema = z.record(z.string(), z.unknown());

/** As the provider got them. */
function requestParametersOf(span: Span): Attributes {
  const api = APIS.find((known) => known === span.attributes[ATTR.providerApi]);
  return spanParametersOf(jsonAttribute(span, ATTR.sentParameters, parametersSchema) ?? {}, api);
}

function inputAndOutputOf({ requests, root, task, answer }: Run): Attributes {
  const input = requests[0]?.input ?? [{ role: 'user', parts: [{ type: 'text', content: task }] }];
  const output = [{ role: 'assistant', parts: [{ type: 'text', content: answer }], finish_reason: 'stop' }];
  return {
    [ATTR.inputMessages]: JSON.stringify(input),
    [ATTR.outputMessages]: ATTR.answer in root.attributes ? JSON.stringify(output) : undefined,
    // Phoenix shows a trace's input and output only from these.
    'input.value': task,
    'output.value': root.attributes[ATTR.answer],
  };
}

/** For one of inroad's own spans in `run`. */
export function conventionalAttributes(span: Span, run: Run): Attributes {
  const added: Attributes = {
    [ATTR.provider]: PROVIDER_NAMES.get(String(span.attributes[ATTR.provider])),
    [COST]: span.attributes[ATTR.cost],
    ...(ATTR.sentParameters in span.attributes && requestParametersOf(span)),
    ...(span.spanId === run.root.spanId && inputAndOutputOf(run)),
  };
  return Object.fromEntries(Object.entries(added).filter(([, value]) => value !== undefined));
}
