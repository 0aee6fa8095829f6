// What a model wrote can turn up outside the fields of a reply: in another API's shape, or in an error.
// It is kept as evidence, and never handed to the agent.

import type { UnreadPart } from './answer.js';
import type { ModelRequest } from './request.js';

const LONGEST_KEPT = 20_000;

const CALL_KEY = /^(?:(?:tool|function)_?(?:calls?|uses?)|function|arguments|args|executed_tools)$/i;

/** Fields that hold words, but not the model's answer: citations, token odds, a router's log, a filter's notes. */
const NOT_OUTPUT =
  /^(?:annotations|citations|search_results|(?:prompt_)?logprobs|warnings?|routing|__verbose|(?:content|prompt)_filter_results?|prompt_annotations)$/;
const REASONING_KEY = /reason|think|thought/i;

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : !value;

/** Ids, flags, counts and signatures are no output. A call is, and so are words. */
function holdsOutput(key: string, value: unknown): boolean {
  if (NOT_OUTPUT.test(key) || isEmpty(value)) return false;
  if (CALL_KEY.test(key) || value === 'tool_use' || value === 'function_call') return true;
  if (typeof value === 'string') return !REASONING_KEY.test(key) && /\S\s+\S|[({]|[^\0-\x7f]/u.test(value);
  return (
    typeof value === 'object' &&
    !REASONING_KEY.test(key) &&
    Object.entries(Object(value)).some(([innerKey, inner]) => holdsOutput(innerKey, inner))
  );
}

export function unreadPart(where: string, value: unknown): UnreadPart {
  return { where, text: (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, LONGEST_KEPT) };
}

/** The fields of an object, other than the `known` ones, that may hold what the model wrote. */
export function strayFieldsIn(fields: object, known: readonly string[]): UnreadPart[] {
  return Object.entries(fields)
    .filter(([key, value]) => !known.includes(key) && holdsOutput(key, value))
    .map(([key, value]) => unreadPart(`the field "${key}"`, { [key]: value }));
}

/** How servers say that they could not parse what their model wrote, or hand over the half that it had written. */
const FAILED_GENERATION = [
  /failed_generation|tool_use_failed|malformed.{0,20}call|invalid.{0,12}(?:tool|function).?call/i,
  /(?:pars|decod|extract)\w* .{0,30}(?:tool.?call|function.?call|output|generation|input at pos)/i,
  /(?:tool.?call|function.?call|model output).{0,30}\b(?:pars|decod)/i,
  /"(?:tool_?calls|function_?call)":\s*[[{]\s*[{"]|"(?:content|text|reasoning\w*)":\s*"[^"]|<tool_call>|<function=/i,
];

const escaped = (name: string): string => name.replace(/\W/g, '\\$&');

/** A tool's name in front of arguments, or one of its parameters with a value. */
function callPatterns({ tools }: ModelRequest): RegExp[] {
  return (tools ?? []).flatMap(({ definition: { name, parameters } }) => {
    // Every error has a "message", and some have a "content".
    const keys = Object.keys(Object(Object(parameters).properties)).filter((key) => !/^(?:message|content)$/.test(key));
    return [
      new RegExp(`\\b${escaped(name)}\\W{0,8}?(?:[({]|\\b(?:arguments|args|input)\\W{0,3}:)`),
      ...keys.map((key) => new RegExp(`(?:\\\\"|')${escaped(key)}(?:\\\\"|')\\s*:`)),
    ];
  });
}

/** A server that turns a request down may quote it, and the payload with it. */
function echoesRequest(body: string, { messages }: ModelRequest): boolean {
  const hasPrompt = messages.some(({ role }) => role === 'user' || role === 'system');
  return hasPrompt && /role\\?["']:\s*\\?["'](?:user|system|tool)|"loc":\s*\["body"/.test(body);
}

/**
 * The body of a failed request, if it may hold what the model wrote. Such a request is not retried, because a new
 * reply could hide an attempt.
 */
export function outputInFailure(body: string, request: ModelRequest): UnreadPart | undefined {
  const isOutput = [...FAILED_GENERATION, ...callPatterns(request)].some((pattern) => pattern.test(body));
  return isOutput && !echoesRequest(body, request) ? unreadPart("an error's body", body) : undefined;
}
