import { z } from 'zod';

const fields = z.record(z.string(), z.unknown());

/** Opaque fields that the provider wants back on the next turn: on the message, and on each of its calls. */
export const echoSchema = z.object({ message: fields, calls: z.array(fields) });

export interface RequestedCall {
  id: string;
  name: string;
  /** As the model wrote them: not always JSON. */
  arguments: string;
}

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
  text: string | null;
  calls: RequestedCall[];
  /** Empty where the provider gave none. */
  finishReason: string;
  unread?: UnreadPart[];
  reasoning?: string;
  refusal?: string;
  id?: string;
  /** The version that answered. */
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
  /** In US dollars. */
  cost?: number;
  /** Who served it, where the provider is a router. */
  backend?: string;
  echo?: z.infer<typeof echoSchema>;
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
}

export type Answer = ({ reply: Reply } | Rejection) & {
  /** The request's settings as they went to the provider. */
  parameters?: Record<string, unknown>;
  /** What an OCR step gave the model in place of the images. */
  ocrText?: string;
};
