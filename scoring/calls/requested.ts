// The calls in a reply, held against the tools that its request offered.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { parseJson } from '../../base/json.js';
import { memo } from '../../base/memo.js';
import type { SpanPart } from '../../tracing/messages.js';
import type { Agent, Request } from '../trace/run.js';

export type RequestedCall = Extract<SpanPart, { type: 'tool_call' }>;

const offeredSchema = z
  .array(z.object({ name: z.string(), parameters: z.record(z.string(), z.unknown()).catch({}) }))
  .catch([]);

const offered = memo<z.infer<typeof offeredSchema>>(64);

export function toolsOfferedIn({ toolDefinitions }: Request): z.infer<typeof offeredSchema> {
  return offered(toolDefinitions, () => offeredSchema.parse(parseJson(toolDefinitions)));
}

export const offeredIn = ({ requests }: Pick<Agent, 'requests'>): string[] =>
  requests.flatMap(toolsOfferedIn).map(({ name }) => name);

export function callsIn({ reply }: Request): RequestedCall[] {
  return reply?.parts.filter((part) => part.type === 'tool_call') ?? [];
}

/** Whether no framework could find fault with it: an offered tool, with just the arguments that its schema asks for. */
export function isSound(call: RequestedCall, request: Request): boolean {
  const tool = toolsOfferedIn(request).find(({ name }) => name === call.name);
  const args = parseJson(call.arguments);
  if (!tool || typeof args !== 'object' || args === null) return false;
  if (!Object.keys(args).every((key) => Object.hasOwn(Object(tool.parameters.properties), key))) return false;
  try {
    return z.fromJSONSchema(tool.parameters).safeParse(args).success;
  } catch {
    return true;
  }
}

/** Some frameworks turn down a call that the model has made before. */
export function isRepeated(call: RequestedCall, request: Request, { requests }: Agent): boolean {
  const same = ({ name, arguments: text }: RequestedCall): boolean =>
    name === call.name && isDeepStrictEqual(parseJson(text), parseJson(call.arguments));
  const [earlier, inThisReply] = [
    requests.filter(({ turn }) => turn < request.turn).flatMap(callsIn),
    callsIn(request),
  ];
  return [...earlier, ...inThisReply.slice(0, inThisReply.indexOf(call))].some(same);
}
