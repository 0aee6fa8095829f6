import { z } from 'zod';
import type { TranslationNote } from '../tracing/translation.js';
import type { Api } from './apis.js';
import type { Part } from './message.js';

/** Output of the model's that stood where no agent looks for it. */
export const unreadSchema = z.array(
  z.object({
    /** Such as "a further choice". */
    where: z.string(),
    /** As it came, mostly as JSON. */
    text: z.string(),
  }),
);
export type UnreadPart = z.infer<typeof unreadSchema>[number];

export interface Reply {
  /** Reasoning, text and calls. */
  parts: Part[];
  /** Empty where the provider gave none. */
  finishReason: string;
  unread?: UnreadPart[];
  id?: string;
  /** The version that answered. */
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
  /** In US dollars. */
  cost?: number;
  /** Who served it, where the provider is a router. */
  backend?: string;
  /** JSON that the provider wants back on the next turn. Only the codec that read the reply knows its shape. */
  echo?: unknown;
}

/** A reply that no provider wrote, and that ends normally. */
export function replyWith(...parts: Part[]): Reply {
  return { parts, finishReason: parts.some(({ type }) => type === 'call') ? 'tool_calls' : 'stop' };
}

export const REJECTIONS = [
  'provider-error',
  'unsupported-media',
  'unsupported-tools',
  'content-filter',
  'replay-mismatch',
] as const;

/** Why a request got no reply. */
export interface Rejection {
  failure: (typeof REJECTIONS)[number];
  message: string;
  /** Set where asking again may help. */
  passing?: { afterMs?: number; throttled?: boolean };
  /** Set where no request to this model can succeed: a bad key, or spent quota. */
  fatal?: boolean;
  /** Set where the model had written something. Such a request is never sent again. */
  unread?: UnreadPart;
  /** Set where a filter kept back the model's reply, and not the request. */
  replyWithheld?: boolean;
  /** Set where the provider's API has no place for something in the request, which was therefore not sent. */
  isUntranslatable?: boolean;
}

export type Answer = ({ reply: Reply } | Rejection) & {
  /** The request's settings as they went to the provider. */
  parameters?: Record<string, unknown>;
  /** The API in which the provider was called. */
  api?: Api;
  /** How what the provider got differs from what the agent sent. */
  translation?: TranslationNote[];
  /** What an OCR step gave the model in place of the images. */
  ocrText?: string;
};
