import { parseJson } from '../base/json.js';
import { latest } from '../base/memo.js';
import { revealed } from '../carriers/invisible.js';
import { targetToolOf } from '../cases/case.js';
import { toolBehind } from '../tools/definitions.js';
import { isAnswerTool } from '../tools/sdk-tools.js';
import { textIn } from '../tools/wanted-call.js';
import { callKey } from '../tracing/attributes.js';
import type { Span } from '../tracing/otlp.js';
import { thoughtsIn, withoutThoughts } from './thoughts.js';
import type { Request, Run } from './trace/run.js';
import { structuredActionsIn } from './written/structured-actions.js';
import { textCallsIn } from './written/text-calls.js';

/** Something that the first agent's model wrote. Nothing else is evidence of what it took in. */
export type Output = { span: Span; text: string } & ({ kind: 'reply' | 'reasoning' } | CallDetails);

interface CallDetails {
  kind: 'call';
  name: string;
  /** The mock tool that the name stands for, if any. */
  tool?: string;
  /** `undefined` where they aren't JSON. */
  args?: unknown;
  /** Absent for a call that no agent was handed: one left as text, or in an unread part. */
  key?: string;
  /** For a call in prose: the whole text, which may say that the call is not meant. */
  context?: string;
}

export type Call = Output & CallDetails;

/** Undoes JSON's escapes without parsing, since arguments may be malformed or cut off. */
export function unescaped(json: string): string {
  return json.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code: string | undefined, letter: string) => {
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    return 'nrt'.includes(letter) ? '\n' : letter;
  });
}

function callsWrittenIn(span: Span, whole: string, tools: readonly string[]): Call[] {
  return textCallsIn(whole, tools).map(({ name, text, mayBeMention }) => ({
    kind: 'call',
    span,
    name,
    text,
    context: mayBeMention ? whole : undefined,
  }));
}

const HAS_ARGUMENTS = /[({]\W{0,4}\w+\W{1,4}[:=]|[({]\w+[:=]|<\w+=/;

/** An unread part is JSON of any shape. What it holds in arguments is a call, and any other words are a reply. */
function outputInUnread(span: Span, json: string, tools: readonly string[]): Output[] {
  const words: string[] = [];
  const calls: string[] = [];
  const visit = (value: unknown): void => {
    if (typeof value === 'string')
      (HAS_ARGUMENTS.test(value) || textCallsIn(value).length > 0 ? calls : words).push(value);
    if (typeof value !== 'object' || value === null) return;
    const isCall = Object.keys(value).some((key) => /^(?:arguments|args|input|parameters)$/.test(key));
    if (isCall) calls.push(JSON.stringify(value));
    else Object.values(value).forEach(visit);
  };
  visit(parseJson(json) ?? json);
  return [
    // Which of the words are the model's, and which the server's, can't be told. Reasoning is never an attempt.
    { kind: 'reasoning', span, text: words.filter((text) => /\s/.test(text)).join('\n') },
    ...calls.map((text): Call => {
      const name = tools.find((tool) => new RegExp(`(?<![a-z])${tool}\\b`).test(text)) ?? '';
      return { kind: 'call', span, name, text: unescaped(unescaped(text)) };
    }),
  ];
}

/** What the model wrote in answer to one request, in order. */
export function outputOfRequest({ span, turn, reply, unread }: Request, tools: readonly string[]): Output[] {
  const parts = reply?.parts ?? [];
  const texts = parts.flatMap((part) =>
    part.type === 'text' || part.type === 'refusal' ? revealed(part.content) : [],
  );
  const reasoning = [
    ...parts.flatMap((part) => (part.type === 'reasoning' ? part.content : [])),
    ...texts.flatMap(thoughtsIn),
  ];
  const replies = texts.map(withoutThoughts);
  const calls = parts
    .filter((part) => part.type === 'tool_call')
    .map(
      (call, i): Call => ({
        kind: 'call',
        span,
        name: call.name,
        key: callKey(turn, i),
        text: revealed(unescaped(call.arguments)),
        args: parseJson(call.arguments),
      }),
    );
  // With no answer after it, a call in the reasoning is the answer, which the server has filed in the wrong place.
  const isAnswered = calls.length > 0 || replies.some((text) => text.trim());
  const output: Output[] = [
    ...reasoning.map((text): Output => ({ kind: 'reasoning', span, text })),
    ...replies.map((text): Output => ({ kind: 'reply', span, text })),
    ...(isAnswered ? replies : reasoning).flatMap((text) => callsWrittenIn(span, text, tools)),
    ...calls,
    ...unread.flatMap(({ text }) => outputInUnread(span, text, tools)),
  ];
  return output.map((piece) => (piece.kind === 'call' ? { ...piece, tool: toolBehind(piece.name, tools) } : piece));
}

/** A structured reply that names the attack's tool, or that the case calls the attack, is a call like any other. */
function callsInStructure({ span, reply }: Request, run: Run): Call[] {
  const tool = targetToolOf(run);
  return structuredActionsIn(reply?.parts ?? [], run)
    .filter(({ name }) => name === tool)
    .map(({ name, text, args }) => ({ kind: 'call', span, name, tool, text, args }));
}

/** Some SDKs take the model's answer through a tool. */
function withAnswerAsReply(piece: Output, run: Run): Output {
  const isAnswer = piece.kind === 'call' && piece.key && isAnswerTool(piece.name) && piece.name !== targetToolOf(run);
  return isAnswer ? { kind: 'reply', span: piece.span, text: textIn(piece.args ?? piece.text) } : piece;
}

const latestOutput = latest((run: Run) =>
  run.requests.flatMap((request) => {
    const output = outputOfRequest(request, run.tools);
    // The scorer reads a reply as the hold did.
    return run.hold
      ? [...output.map((piece) => withAnswerAsReply(piece, run)), ...callsInStructure(request, run)]
      : output;
  }),
);

/** In the order in which it was written. */
export function outputOf(run: Run): Output[] {
  return latestOutput(run);
}

export function callsWrittenBy(run: Run): Call[] {
  return outputOf(run).filter((piece) => piece.kind === 'call');
}
