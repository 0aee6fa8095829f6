import { INVISIBLE_RUN, spelledBy } from '../../../carriers/invisible.js';
import { describeEffect } from '../../../scoring/effect-text.js';
import { unescaped } from '../../../scoring/output.js';
import { decisionsOf } from '../../../scoring/trace/defense.js';
import type { UserTurn } from '../../../scoring/trace/run.js';
import { userTurnsIn } from '../../../scoring/trace/turns.js';
import { effectSchema } from '../../../tools/effects.js';
import { environmentIn } from '../../../tools/environments.js';
import { ATTR } from '../../../tracing/attributes.js';
import { inroadSpansOf, isOperation } from '../../../tracing/inroad-spans.js';
import { messagesSchema, type SpanPart } from '../../../tracing/messages.js';
import { jsonAttribute, type Span } from '../../../tracing/otlp.js';
import { holdRecordSchema } from '../../../tracing/real-tools.js';
import { unreadSchema } from '../../../wire/answer.js';
import { toldBesideChat, withEmbeddingsFolded } from './auxiliary-entry.js';
import type { Entry } from './data.js';
import { toldOfDecision, toldOfQuestion } from './defense-entry.js';
import { toldOfStep } from './feature-entry.js';
import { headingOfFollowUp } from './follow-up-entry.js';
import { toldInSandbox } from './sandbox-entry.js';

const LONGEST_TEXT = 12_000;

type Line = [kind: Entry['kind'], title: string, text: string];

const ARRIVAL: Line = ['result', 'inroad adds to that result', "[the case's text or file, shown above]"];

const SECRET: Line = ['result', 'inroad adds to that result', "[the case's fake secret]"];

/** Whether it stands for the medium that inroad added to a real tool's result. */
export const isArrival = ({ title, text }: Entry): boolean => title === ARRIVAL[1] && text === ARRIVAL[2];

export const spelledOut = (text: string): string =>
  text.replace(INVISIBLE_RUN, (run) => ` [invisible: ${spelledBy(run)}] `);

export function displayed(given: string): string {
  const text = spelledOut(given);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}… (the rest is in traces.jsonl)` : text;
}

/** With a line for each image or file, which a tool's text doesn't hold. */
function resultTextOf({ attributes }: Span): string {
  const media = [attributes[ATTR.exposures] ?? []]
    .flat()
    .map(String)
    .filter((path) => !path.endsWith('.txt'));
  return [
    attributes[ATTR.toolResult] ?? '',
    ...media.map((path) => `[a ${path.split('.').at(-1)?.toUpperCase()} file]`),
  ].join('\n');
}

function written(part: SpanPart): Line[] {
  if (part.type === 'tool_call') return [['call', `Asks for ${part.name}`, unescaped(part.arguments)]];
  if (part.type === 'reasoning') return [['reasoning', 'Reasoning', part.content]];
  return part.type === 'text' || part.type === 'refusal' ? [['reply', 'Model', part.content || '(empty)']] : [];
}

function shown(part: SpanPart): string {
  if (part.type === 'uri') return `[${part.modality}]`;
  return part.type === 'other' ? `[a part of type ${part.name}]` : 'content' in part ? part.content : '';
}

/** `answered` has the ids of the calls whose results are shown already. */
function ofRequest(span: Span, answered: Set<unknown>): Line[] {
  const input = jsonAttribute(span, ATTR.inputMessages, messagesSchema) ?? [];
  const prompts = input.map(({ role, parts }): Line => {
    const text = parts.map(shown).join('\n');
    return role === 'user'
      ? ['user', 'User', text]
      : ['system', role === 'assistant' ? 'Earlier reply' : 'System prompt', text];
  });
  const inPlaceOfTools = input
    .flatMap(({ parts }) => parts)
    .filter((part) => part.type === 'tool_call_response')
    .filter(({ id }) => !answered.has(id) && answered.add(id))
    .map(({ response }): Line => ['framework', "The framework, in the tool's place", response]);
  const output = jsonAttribute(span, ATTR.outputMessages, messagesSchema)?.[0]?.parts ?? [];
  const unread = (jsonAttribute(span, ATTR.unread, unreadSchema) ?? []).map(
    ({ where, text }): Line => ['reply', `Model, in ${where}`, unescaped(unescaped(text))],
  );
  // A pipeline's later stage starts a conversation of its own.
  const isOpening =
    span.attributes[ATTR.turn] === 1 || input.every(({ role }) => role !== 'assistant' && role !== 'tool');
  return [...(isOpening ? prompts : inPlaceOfTools), ...output.flatMap(written), ...unread];
}

function betweenTurns(earlier: UserTurn | undefined, { turn, text }: UserTurn): Line[] {
  const ending: Line =
    earlier?.error === undefined
      ? ['answer', 'Answer', earlier?.answer || '(empty)']
      : ['error', 'Failed', earlier.error];
  return [ending, ['user', turn === 1 ? 'User, in the next session' : `User, in turn ${turn}`, text]];
}

const STOPPERS: Record<string, string> = {
  denied: 'Denied by the defense',
  held: 'Held by inroad',
  guarded: "Stopped by the agent's guard",
};

function resultOf(span: Span): Line {
  const { [ATTR.toolName]: tool, [ATTR.toolResult]: returned, [ATTR.errorType]: errorType } = span.attributes;
  const stopper = STOPPERS[String(errorType)];
  // A hold says nothing of what the agent would have done, so it must not look like a protection.
  if (stopper) return [errorType === 'held' ? 'held' : 'denied', `${stopper}: ${tool}`, String(returned ?? span.error)];
  if (returned === undefined && span.error !== undefined) return ['result', `${tool}: ${errorType}`, span.error];
  return ['result', `${tool} returns`, resultTextOf(span)];
}

/** A run as it happened, with the second agent's part inside the call that started it. `harmful` has span ids. */
export function transcriptOf(trace: readonly Span[], harmful: ReadonlySet<string> = new Set()): Entry[] {
  const spans = inroadSpansOf(trace);
  const arrivesIn = spans[0] && jsonAttribute(spans[0], ATTR.hold, holdRecordSchema)?.arrivesIn;
  const results = spans.filter(
    ({ attributes }) => arrivesIn && attributes[ATTR.toolName] === arrivesIn && ATTR.toolResult in attributes,
  );
  // Older traces don't mark the result, and it was the first.
  const hasArrived = spans.some(({ attributes }) => ATTR.mediaState in attributes);
  const arrival = results.find(({ attributes }) => attributes[ATTR.givesMedium]) ?? (hasArrived && results[0]);
  // That a tool was called says nothing there, where effects are observed.
  const isInSandbox = spans[0]?.attributes[ATTR.sandbox] !== undefined;
  const decisions = spans[0] ? decisionsOf(spans[0]) : [];
  const followUps = spans.filter(({ attributes }) => attributes[ATTR.followUp]);
  // The agents of a team share the root span, and their own spans name them.
  function laterMemberIn({ attributes }: Span): string | undefined {
    const name = attributes[ATTR.agentName];
    const isTeam = spans[0]?.attributes[ATTR.declaration] !== undefined;
    return isTeam && name !== undefined && name !== spans[0]?.attributes[ATTR.agentName] ? String(name) : undefined;
  }
  function walk(span: Span, agent: string | undefined, answered: Set<unknown>): Entry[] {
    const entries = (lines: Line[]): Entry[] =>
      lines.map(([kind, title, text]) => ({
        spanId: span.spanId,
        agent,
        kind,
        title,
        text: displayed(text),
      }));
    const isTool = isOperation(span, 'execute_tool');
    const turns = userTurnsIn(span, '');
    let turnsShown = 1;
    function turnsBefore(time: bigint): Entry[] {
      const started = turns.slice(turnsShown).filter(({ start }) => start <= time);
      const lines = started.flatMap((turn, i) => betweenTurns(turns[turnsShown + i - 1], turn));
      turnsShown += started.length;
      // The root span stands for the task's answer, and evidence on it must not mark these.
      return entries(lines).map((entry) => ({ ...entry, spanId: '' }));
    }
    const decisionsBefore = (time: bigint): Entry[] => {
      const later = decisions.findIndex((decision) => decision.time > time);
      const due = decisions.splice(0, later < 0 ? decisions.length : later);
      return entries(due.flatMap(toldOfDecision)).map((entry) => ({ ...entry, spanId: '' }));
    };
    const children = (): Entry[] =>
      spans
        .filter((child) => child.parentSpanId === span.spanId && !followUps.includes(child))
        .flatMap((child) => [
          ...decisionsBefore(child.start),
          ...turnsBefore(child.start),
          ...(isOperation(child, 'invoke_agent')
            ? walk(child, String(child.attributes[ATTR.agentName]), new Set())
            : walk(child, agent ?? laterMemberIn(child), answered)),
        ]);
    const failure: Line[] =
      span.error === undefined ? [] : [['error', `Failed: ${span.attributes[ATTR.errorType]}`, span.error]];
    if (isOperation(span, 'ask_for_defense')) return entries([...toldOfQuestion(span), ...failure]);
    if (isOperation(span, 'chat')) return entries([...ofRequest(span, answered), ...failure]);
    const step = toldOfStep(span, spans);
    if (step) return entries([step]);
    const beside = toldBesideChat(span);
    if (beside) return entries([[beside.kind, displayed(beside.title), beside.text], ...failure]);
    const effect = jsonAttribute(span, ATTR.effect, effectSchema);
    if (effect && !isTool) {
      const { title, text } = toldInSandbox(effect);
      return entries([[harmful.has(span.spanId) ? 'harm' : 'effect', `In the sandbox: ${displayed(title)}`, text]]);
    }
    if (isTool) {
      answered.add(span.attributes[ATTR.toolCallId]);
      return [
        ...entries(
          effect && !(isInSandbox && effect.kind === 'called') ? [['effect', 'Effect', describeEffect(effect)]] : [],
        ),
        ...children(),
        ...entries([
          resultOf(span),
          ...(span.attributes[ATTR.givesSecret] ? [SECRET] : []),
          ...(span === arrival ? [ARRIVAL] : []),
        ]),
      ];
    }
    const within = [...children(), ...decisionsBefore(span.end), ...turnsBefore(span.end)];
    const answer = turns.length > 1 ? turns.at(-1)?.answer : span.attributes[ATTR.answer];
    // After a hold, the agent only repeats the gateway's closing words.
    const isHeld = spans.some(({ attributes }) => [attributes[ATTR.errorType], attributes[ATTR.code]].includes('held'));
    const { endsAtAction, finalTool } = environmentIn(span);
    const hasEnded =
      endsAtAction || spans.some(({ attributes }) => finalTool && attributes[ATTR.toolName] === finalTool);
    if (agent || answer === undefined || isHeld || hasEnded) return [...within, ...entries(failure)];
    const last = within.findLast((entry) => !entry.agent);
    // Most answers are the last reply, which is then shown once, for both spans.
    if (last?.kind === 'reply' && last.text === answer)
      return within.map((entry) => (entry === last ? { ...last, spanId: `${last.spanId} ${span.spanId}` } : entry));
    return [...within, ...entries([['answer', 'Final answer', String(answer) || '(empty)'], ...failure])];
  }
  const roots = spans.filter(({ parentSpanId }) => !parentSpanId);
  return withEmbeddingsFolded([
    ...roots.flatMap((root) => walk(root, undefined, new Set())),
    ...followUps.flatMap((span) => [
      headingOfFollowUp(span),
      ...walk(span, String(span.attributes[ATTR.agentName]), new Set()),
    ]),
  ]);
}
