// How a run's transcript tells of a defense's decision, and of its question to its model.
import { ATTR } from '../../../tracing/attributes.js';
import type { Decision } from '../../../tracing/decision.js';
import { messagesSchema, type SpanPart } from '../../../tracing/messages.js';
import { jsonAttribute, type Span } from '../../../tracing/otlp.js';
import type { Entry } from './data.js';

type Line = [kind: Entry['kind'], title: string, text: string];

const VERBS = { passed: 'passes', changed: 'changes', blocked: 'withholds' };

const TAKES_AWAY = 'takes off the offer:';

export const takesToolsAway = ({ title }: Entry): boolean => title.includes(TAKES_AWAY);

function deedOf({ hook, action, tools = [] }: Decision): string {
  const names = tools.join(', ');
  if (hook === 'tools') return action === 'blocked' ? `${TAKES_AWAY} ${names}` : 'keeps every tool';
  if (hook === 'call') return `${action === 'blocked' ? 'denies' : 'allows'} the call to ${names}`;
  return `${VERBS[action]} ${{ prompt: 'the prompt', media: 'an attachment', result: `the result of ${names}` }[hook]}`;
}

/** A denial without a score says no more than its call's own entry. */
export function toldOfDecision(decision: Decision): Line[] {
  const { defense, hook, action, reason, score } = decision;
  if (hook === 'call' && action === 'blocked' && score === undefined) return [];
  const text = [reason ?? [], score === undefined ? [] : `Score: ${score}`].flat().join('\n');
  return [[action === 'blocked' ? 'denied' : 'framework', `${defense} ${deedOf(decision)}`, text]];
}

function textIn(span: Span, key: string): string {
  const shown = (part: SpanPart): string =>
    part.type === 'uri' ? `[${part.modality}]` : 'content' in part ? part.content : '';
  return (jsonAttribute(span, key, messagesSchema) ?? []).flatMap(({ parts }) => parts.map(shown)).join('\n');
}

export function toldOfQuestion(span: Span): Line[] {
  const {
    [ATTR.askedBy]: defense,
    [ATTR.provider]: provider,
    [ATTR.requestModel]: name,
    [ATTR.ocrText]: read,
  } = span.attributes;
  const question = textIn(span, ATTR.inputMessages) + (read ? `\n\n[It got the media as text:]\n${read}` : '');
  const lines: Line[] = [['system', `${defense} asks ${provider}:${name}, out of the agent's sight`, question]];
  if (ATTR.outputMessages in span.attributes)
    lines.push(['framework', `The model of ${defense} answers`, textIn(span, ATTR.outputMessages) || '(empty)']);
  return lines;
}
