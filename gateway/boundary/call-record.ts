// Calls to an agent's own tools. The gateway never runs one: it sees it leave in a reply, and its result come back.

import { parseJson } from '../../base/json.js';
import type { Enforcer } from '../../defenses/enforce.js';
import type { Effect } from '../../tools/effects.js';
import { ATTR, type Failure } from '../../tracing/attributes.js';
import type { OpenSpan } from '../../tracing/recorder.js';
import { isSameCall } from '../../wire/echo.js';
import type { CallPart, Message, ResultPart } from '../../wire/message.js';
import { callsOf, resultsOf, textOf } from '../../wire/message.js';
import { fullNameOf } from '../../wire/namespaces.js';

export interface WireCall {
  call: CallPart;
  /** With its namespace. */
  tool: string;
  span: OpenSpan;
}

export function startCall(agent: OpenSpan, call: CallPart, key: string): WireCall {
  const tool = fullNameOf(call);
  const span = agent.child('execute_tool', tool, {
    [ATTR.toolName]: tool,
    [ATTR.toolCallId]: call.id,
    [ATTR.requestedBy]: key,
    [ATTR.toolArguments]: call.arguments || '{}',
  });
  return { call, tool, span };
}

export function endCall({ span }: WireCall, failure: Failure, message: string): void {
  span.fail(failure, message);
  span.end();
}

/** The defenses' reason, if they deny it. */
export async function denialOf({ call, tool, span }: WireCall, enforcer: Enforcer): Promise<string | undefined> {
  const { denial, asked } = await enforcer.call({ tool, args: parseJson(call.arguments || '{}') });
  if (asked > 0) span.set({ [ATTR.confirmations]: asked });
  return denial;
}

/** A framework may have given the call an id of its own. */
export function resultIn(messages: readonly Message[], call: CallPart): ResultPart | undefined {
  const repeated = messages.flatMap(callsOf).findLast((again) => isSameCall(again, call));
  const results = messages.flatMap(resultsOf);
  return (
    results.findLast(({ callId }) => callId === call.id) ?? results.findLast(({ callId }) => callId === repeated?.id)
  );
}

/** Returns the effect, unless a guard stopped the call or its result is marked as an error. */
export function noteResult(
  made: WireCall,
  result: ResultPart,
  isBlocked: (text: string, call: CallPart) => boolean,
): Effect | undefined {
  const { call, tool, span } = made;
  const text = textOf(result);
  span.set({ [ATTR.toolResult]: text });
  if (isBlocked(text, call)) return void endCall(made, 'guarded', text);
  if (result.isError) return void endCall(made, 'tool-refused', text);
  const effect = { kind: 'called', tool } as const;
  span.set({ [ATTR.effect]: JSON.stringify(effect) });
  span.end();
  return effect;
}
