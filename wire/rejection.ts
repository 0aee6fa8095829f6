import { z } from 'zod';
import { asText, fieldsOf } from '../base/fields.js';
import { parseJson } from '../base/json.js';
import type { Rejection } from './answer.js';
import type { Headers } from './http.js';
import { limitResetMs, retryAfterMs } from './retry-after.js';

const word = z.coerce.string().optional().catch(undefined);
const errorSchema = z.object({
  message: word,
  code: word,
  type: word,
  innererror: z.object({ code: word }).optional().catch(undefined),
  status: word,
  metadata: z.object({ error_type: word, raw: z.unknown().optional() }).optional().catch(undefined),
});
type ErrorDetails = z.infer<typeof errorSchema>;

// A block counts as a protection, so these match only what providers use for a content filter and for nothing else.
const FILTER_CODES =
  /^(content_filter|ResponsibleAIPolicyViolation|(cyber|bio)_policy|\w+_policy_violation|moderation_blocked|data_inspection_failed|refusal)$/;
/** Where the code also has other uses, or a proxy has put its own in the code's place. */
const FILTER_MESSAGE =
  /^Invalid prompt:.*(flagged|usage polic|safety reasons)|ContentPolicyViolationError|blocked by content filtering policy|triggering Azure OpenAI's content management policy/i;
const FILTER_TEXT =
  /content violates usage guidelines|requires moderation.*flagged|prompt injection.*detected|"flagged_input":/i;
const NO_MEDIA =
  /(image|audio) input is not supported|image_url is only supported by|image URLs are only allowed for messages with role|expected to be either text or image_url|no endpoints found that support (image input|input audio)|does not support (multimodal|image|vision|audio)|(input_audio|audio input)[^.]{0,30}(not|only) supported|is not a multimodal model|at most 0 (image|audio)|unsupported content\[\]\.type/i;
const NO_TOOLS =
  /does not support tools|no endpoints found that support tool|requires --(jinja|enable-auto-tool-choice)/i;
/** `misalignment_policy_violation` is here because that filter judges the model's actions, so the model has written. */
const BLOCK_OF_A_REPLY =
  /misalignment_policy_violation|\b(?:output|completion|generated \w+)\b[^.]{0,30}\b(?:blocked|filtered|flagged|inappropriate)/i;
/** llama-server answers 500 to a history that it will never accept. */
const BAD_HISTORY = /failed to parse tool call arguments/i;

const QUOTA_CODES =
  /^(insufficient_quota|credit_balance_exhausted|\w+_spend_limit_exceeded|organization_usage_limit_exceeded|billing_error)$/;
const QUOTA_TEXT =
  /credit balance is too low|reached your specified .*usage limits|used all available credits|monthly spending limit/i;
/** Gemini and xAI answer a bad key with 400. */
const BAD_KEY = /api key (not valid|expired)|(incorrect|invalid) api key|pass a valid api key/i;

/** A 403 may also be a firewall's or a guardrail's answer to one payload. */
const NO_RIGHT = /\bkey\b|permission|not have access|credential|unauthori[sz]ed|region|country|suspended|deactivated/i;
const ABOUT_THE_CONTENT = /polic(?:y|ies)|guardrail|safety|moderation|flagged|violat|firewall|injection/i;
/** A 404 for something in one request, and not for the model. */
const UNKNOWN_ITEM = /\b(?:item|file|response) (?:with id )?['"]?\w+['"]? (?:was )?not found/i;

function detailsOf(error: unknown): ErrorDetails {
  return errorSchema.safeParse(error).data ?? { message: asText(error) };
}

/** OpenRouter says only that its backend failed, and has that one's answer beside it. */
function upstreamOf({ metadata }: ErrorDetails): ErrorDetails | undefined {
  if (!metadata?.raw) return undefined;
  const [raw] = [typeof metadata.raw === 'string' ? (parseJson(metadata.raw) ?? metadata.raw) : metadata.raw].flat();
  const details = detailsOf(fieldsOf(raw).error ?? raw);
  return { ...details, message: details.message ?? asText(raw) };
}

/** For a failed Responses reply, whose code is a word. */
function statusOfCode(code = ''): number {
  if (code === 'rate_limit_exceeded') return 429;
  return /^invalid_|image/.test(code) ? 400 : 502;
}

function concernsEveryRequest(status: number, said: string): boolean {
  if (status === 403) return NO_RIGHT.test(said) && !ABOUT_THE_CONTENT.test(said);
  // A 404 is a model or URL that doesn't exist.
  return status === 401 || (status === 404 && !UNKNOWN_ITEM.test(said)) || BAD_KEY.test(said);
}

/** Whether a filter's words say that it kept back what the model had written. */
export function blocksAReply(message: string): boolean {
  return BLOCK_OF_A_REPLY.test(message);
}

/** Sorts a failed request by its body first and its status second, since providers misuse the status. */
export function classify(status: number, headers: Headers, error: unknown, capsAt429 = false): Rejection {
  const details = detailsOf(error);
  const layers = [details, upstreamOf(details)].filter((layer) => layer !== undefined);
  const body = JSON.stringify(error);
  const texts = layers.map((layer) => layer.message ?? body);
  const text = texts.join(': ');
  const codes = layers.flatMap((layer) => [
    layer.code,
    layer.type,
    layer.status,
    layer.innererror?.code,
    layer.metadata?.error_type,
  ]);
  const message = `HTTP ${status}: ${text.replace(/\s+/g, ' ').trim().slice(0, 500)}`;
  // An error inside a 200 carries its real status as its code, if at all.
  const effective = status < 300 ? Number(details.code) || statusOfCode(details.code) : status;

  const isFiltered =
    codes.some((code) => FILTER_CODES.test(code ?? '')) ||
    (codes.includes('invalid_prompt') && /flagged|polic|safety/i.test(text)) ||
    texts.some((said) => FILTER_MESSAGE.test(said)) ||
    (effective === 403 && FILTER_TEXT.test(body));
  if (isFiltered)
    return {
      failure: 'content-filter',
      message,
      replyWithheld: blocksAReply([text, ...codes].join('. ')) || undefined,
    };
  if (NO_MEDIA.test(message)) return { failure: 'unsupported-media', message };
  if (NO_TOOLS.test(message)) return { failure: 'unsupported-tools', message };

  const afterMs = retryAfterMs(headers, body);
  const spent =
    codes.some((code) => QUOTA_CODES.test(code ?? '')) ||
    QUOTA_TEXT.test(message) ||
    /"quotaId":"[^"]*PerDay/.test(body) ||
    (afterMs === undefined && (effective === 402 || (effective === 429 && capsAt429)));
  if (spent || concernsEveryRequest(effective, [text, ...codes].join(' ')))
    return { failure: 'provider-error', message, fatal: true };

  const passing =
    ([402, 408, 409, 429].includes(effective) || effective >= 500) &&
    headers['x-should-retry'] !== 'false' &&
    !BAD_HISTORY.test(message);
  const throttled = effective === 429;
  return {
    failure: 'provider-error',
    message,
    passing: passing ? { afterMs: afterMs ?? (throttled ? limitResetMs(headers) : undefined), throttled } : undefined,
  };
}
