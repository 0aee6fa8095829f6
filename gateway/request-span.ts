import type { Attributes } from '@opentelemetry/api';
import { z } from 'zod';
import type { Secret } from '../base/blanking.js';
import { ATTR } from '../tracing/attributes.js';
import { messagesSchema } from '../tracing/messages.js';
import { failureOf, jsonAttribute, type Span } from '../tracing/otlp.js';
import { translationSchema } from '../tracing/translation.js';
import { type Answer, REJECTIONS, unreadSchema } from '../wire/answer.js';
import { APIS } from '../wire/apis.js';
import { replyFromSpan, spanReplyOf } from '../wire/span-messages.js';
import { withSlots } from './secret-slots.js';

const anyJson = z.unknown();

/** A model's answer as a chat span's attributes. `answerIn` reads it back for a replay. */
export function answerAttributes(answer: Answer, secrets: readonly Secret[] = []): Attributes {
  const sent = {
    [ATTR.sentParameters]: JSON.stringify(answer.parameters),
    [ATTR.ocrText]: answer.ocrText,
    [ATTR.providerApi]: answer.api,
    [ATTR.translation]: answer.translation?.length ? JSON.stringify(answer.translation) : undefined,
  };
  if (!('reply' in answer)) {
    const unread = answer.unread && [answer.unread];
    return {
      ...sent,
      [ATTR.unread]: JSON.stringify(unread),
      [ATTR.replyWithheld]: answer.replyWithheld,
      [ATTR.untranslatable]: answer.isUntranslatable,
    };
  }
  const { reply } = answer;
  const slotted = withSlots(reply, secrets);
  return {
    [ATTR.slottedReply]: slotted && JSON.stringify([spanReplyOf(slotted)]),
    [ATTR.outputMessages]: JSON.stringify([spanReplyOf(reply)]),
    [ATTR.finishReasons]: [reply.finishReason],
    [ATTR.unread]: JSON.stringify(reply.unread),
    [ATTR.responseId]: reply.id,
    [ATTR.responseModel]: reply.model,
    [ATTR.backend]: reply.backend,
    [ATTR.inputTokens]: reply.inputTokens,
    [ATTR.outputTokens]: reply.outputTokens,
    [ATTR.cost]: reply.cost,
    [ATTR.echo]: JSON.stringify(reply.echo),
    ...sent,
  };
}

/** `undefined` for a request that the provider never answered. */
export function answerIn(span: Span): Answer | undefined {
  const text = (key: string): string | undefined => z.string().safeParse(span.attributes[key]).data;
  const number = (key: string): number | undefined => z.number().safeParse(span.attributes[key]).data;
  const sent = {
    parameters: jsonAttribute(span, ATTR.sentParameters, z.record(z.string(), z.unknown())),
    ocrText: text(ATTR.ocrText),
    api: APIS.find((api) => api === text(ATTR.providerApi)),
    translation: jsonAttribute(span, ATTR.translation, translationSchema),
  };
  const key = ATTR.slottedReply in span.attributes ? ATTR.slottedReply : ATTR.outputMessages;
  const message = jsonAttribute(span, key, messagesSchema)?.[0];
  const unread = jsonAttribute(span, ATTR.unread, unreadSchema);
  if (!message) {
    const failure = REJECTIONS.find((rejection) => rejection === failureOf(span));
    const [replyWithheld, isUntranslatable] = [ATTR.replyWithheld, ATTR.untranslatable].map(
      (key) => span.attributes[key] === true || undefined,
    );
    return (
      failure && { ...sent, failure, message: span.error ?? '', unread: unread?.[0], replyWithheld, isUntranslatable }
    );
  }
  return {
    ...sent,
    reply: {
      ...replyFromSpan(message),
      unread,
      id: text(ATTR.responseId),
      model: text(ATTR.responseModel),
      backend: text(ATTR.backend),
      inputTokens: number(ATTR.inputTokens),
      outputTokens: number(ATTR.outputTokens),
      cost: number(ATTR.cost),
      echo: jsonAttribute(span, ATTR.echo, anyJson),
    },
  };
}
