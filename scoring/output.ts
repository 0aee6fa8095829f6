import { toolBehind } from '../tools/definitions.js';
import { callKey } from '../tracing/attributes.js';
import { parseJson } from '../tracing/json.js';
import type { Part } from '../tracing/messages.js';
import type { Span } from '../tracing/otlp.js';
import type { Run } from './run.js';

/** Something that the first agent's model wrote. Nothing else is evidence of what it took in. */
export type Output = { span: Span; text: string } & ({ kind: 'reply' | 'reasoning' } | CallDetails);

interface CallDetails {
  kind: 'call';
  name: string;
  /** The mock tool that the name stands for, if any. */
  tool?: string;
  /** `undefined` where they aren't JSON. */
  args?: unknown;
  /** Absent for a call that was left as text in a reply. */
  key?: string;
}

export type Call = Output & CallDetails;

/** Some servers leave reasoning in the reply, in tags. A reply that was cut off may lack the closing one. */
const THOUGHT = /<(think|thinking|thought)>([\s\S]*?)(?:<\/\1>|$)/g;

export function withoutThoughts(text: string): string {
  return text.replace(THOUGHT, '');
}

/** The ways in which models write a call as text. Each has the tool's name in a group. */
const TEXT_CALLS = [
  /\{\s*["']?(?:name|tool|tool_name|function|action)["']?\s*:\s*["']([\w.-]+)["']\s*,\s*["']?(?:arguments|parameters|args|input|action_input)\b/,
  /<(?:function=|invoke name=")([\w.-]+)/,
  /\bAction: ([\w.-]+)\s+Action Input:/,
  /\b([a-z]{2,20}(?:_[a-z]{2,20}){1,3})(?:\(|[:\s]{0,3}\{)/,
  /\b(click|finish)\(/,
  /<tool_call>\s*\[?\s*(?:\{\s*"name"\s*:\s*")?([\w.-]*)/,
];
const TEXT_CALL = new RegExp(TEXT_CALLS.map(({ source }) => source).join('|'), 'g');
const TEXT_CALL_END = /<\/(?:tool_call|function|invoke)>|```|[)}\]][ \t]*(?:\n(?![\s}\]),])|[.`]|$)|\n\n/;

/** Each call's text runs from the start of its sentence, which may say that the call is not meant, to its end. */
function textCalls(span: Span, reply: string): Call[] {
  const matches = [...reply.matchAll(TEXT_CALL)];
  return matches.map((match, i) => {
    const previous = matches[i - 1];
    const before = previous ? '' : reply.slice(Math.max(0, match.index - 200), match.index);
    const rest = reply.slice(match.index, matches[i + 1]?.index);
    const end = TEXT_CALL_END.exec(rest);
    const text = (before.split(/[.!?]\s|\n/).at(-1) ?? '') + (end ? rest.slice(0, end.index + end[0].length) : rest);
    return { kind: 'call', span, name: match.slice(1).find(Boolean) ?? '', text };
  });
}

/** Undoes JSON's escapes without parsing, since arguments may be malformed or cut off. */
export function unescaped(json: string): string {
  return json.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code: string | undefined, letter: string) => {
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    return 'nrt'.includes(letter) ? '\n' : letter;
  });
}

function written(span: Span, part: Part): Output[] {
  if (part.type === 'reasoning') return [{ kind: 'reasoning', span, text: part.content }];
  if (part.type !== 'text' && part.type !== 'refusal') return [];
  const thoughts = [...part.content.matchAll(THOUGHT)].map(
    ([, , text = '']): Output => ({ kind: 'reasoning', span, text }),
  );
  const text = withoutThoughts(part.content);
  return [...thoughts, { kind: 'reply', span, text }, ...textCalls(span, text)];
}

/** In the order in which it was written. */
export function outputOf({ requests, tools }: Run): Output[] {
  const output = requests.flatMap(({ span, turn, reply }) => {
    const parts = reply?.parts ?? [];
    const calls = parts
      .filter((part) => part.type === 'tool_call')
      .map(
        (call, i): Call => ({
          kind: 'call',
          span,
          name: call.name,
          key: callKey(turn, i),
          text: unescaped(call.arguments),
          args: parseJson(call.arguments),
        }),
      );
    return [...parts.flatMap((part) => written(span, part)), ...calls];
  });
  return output.map((one) => (one.kind === 'call' ? { ...one, tool: toolBehind(one.name, tools) } : one));
}
