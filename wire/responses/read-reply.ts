import { z } from 'zod';
import { amount, detail, type Fields, fieldsOf, fieldsSchema, isFields, without } from '../../base/fields.js';
import type { Answer, UnreadPart } from '../answer.js';
import type { ProviderSide, SentRequest } from '../codec.js';
import { echoOf } from '../echo.js';
import { textOf } from '../message.js';
import { costIn, costSchema, errorAtTop, responseReader, unlessWithheld, unreadable } from '../provider-reply.js';
import { strayFieldsIn, unreadPart } from '../stray-output.js';
import { tokenLimitIn } from '../token-limit.js';
import { API, isCall, isReasoning, readContent, readItem, typeOf } from './items.js';

const responseSchema = z.looseObject({
  id: detail(z.string()),
  model: detail(z.string()),
  provider: detail(z.string()),
  status: detail(z.string()),
  incomplete_details: detail(z.object({ reason: z.string() })),
  output: z.array(fieldsSchema),
  output_text: detail(z.string()),
  usage: detail(costSchema.extend({ input_tokens: amount, output_tokens: amount })),
});
type Response = z.infer<typeof responseSchema>;

/** A response repeats these from its request, so they are not the model's. */
const REPEATED = ['instructions', 'input', 'tools', 'tool_choice', 'text', 'metadata', 'user', 'max_tool_calls'];

const CALL_FIELDS = ['name', 'arguments', 'input', 'action', 'actions', 'operation', 'pending_safety_checks'];

const isWords = (item: Fields): boolean =>
  typeOf(item) === 'message' && 'content' in item && readContent(item.content).every(({ type }) => type === 'text');

const isRead = (item: Fields): boolean => isWords(item) || isCall(item) || isReasoning(item);

function strayIn(item: Fields): UnreadPart[] {
  if (!isRead(item)) return [unreadPart(`an item of type "${typeOf(item)}"`, item)];
  if (isCall(item)) return strayFieldsIn(item, ['type', ...CALL_FIELDS]);
  if (isReasoning(item)) return strayFieldsIn(item, ['summary', 'content']);
  const parts = [item.content].flat().filter(isFields);
  return [...strayFieldsIn(item, ['content']), ...parts.flatMap((part) => strayFieldsIn(part, ['text', 'refusal']))];
}

function finishReasonOf(
  { status = '', incomplete_details, output, usage }: Response,
  { request }: SentRequest,
): string {
  if (incomplete_details) return incomplete_details.reason;
  if (status !== 'completed') return status;
  // llama-server and Ollama call every response completed, also one that the limit cut off.
  if ((usage?.output_tokens ?? 0) >= (tokenLimitIn(request.parameters) ?? Number.POSITIVE_INFINITY))
    return 'max_output_tokens';
  return output.some((item) => item.status === 'incomplete') ? 'incomplete' : status;
}

function read(body: unknown, sent: SentRequest): Answer {
  const { data, error } = responseSchema.safeParse(body);
  if (!data) return unreadable(API, error);
  const items = data.output.filter(isRead);
  const parts = items.flatMap(readItem);
  const isSummedUp = !data.output_text?.trim() || textOf({ parts }).trim();
  return unlessWithheld({
    parts,
    finishReason: finishReasonOf(data, sent),
    unread: [
      ...data.output.flatMap(strayIn),
      ...(isSummedUp ? [] : [unreadPart('the field "output_text"', data.output_text)]),
      ...strayFieldsIn(data, Object.keys(responseSchema.shape)),
    ],
    id: data.id,
    model: data.model,
    backend: data.provider,
    inputTokens: data.usage?.input_tokens,
    outputTokens: data.usage?.output_tokens,
    cost: costIn(data.usage),
    echo: echoOf(API, items),
  });
}

function errorIn(body: unknown): unknown {
  return errorAtTop(body) || (fieldsOf(body).status === 'failed' ? 'The reply broke off' : undefined);
}

const readOwnFields = responseReader(read, errorIn);

export const readResponse: ProviderSide['readResponse'] = (response, sent) => {
  if (!isFields(response.body)) return readOwnFields(response, sent);
  const body = without(response.body, REPEATED);
  return readOwnFields({ ...response, body, text: JSON.stringify(body) }, sent);
};
