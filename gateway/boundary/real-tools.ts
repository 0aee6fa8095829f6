// Stands between a model and an agent whose tools are real. No call reaches that agent unless its config allows it.
import { mayRun, type OwnAgent } from '../../frameworks/config/agent.js';
import { ATTR, callKey } from '../../tracing/attributes.js';
import type { OpenSpan } from '../../tracing/recorder.js';
import type { Reply } from '../../wire/answer.js';
import type { AgentRequest } from '../../wire/codec.js';
import { type CallPart, callsOf, type Message, type Part, textOf, textPart } from '../../wire/message.js';
import type { Conversation, Interceptor, Passage } from '../session.js';
import { ownMediaScreener } from './agents-media.js';
import { denialOf, endCall, noteResult, resultIn, startCall, type WireCall } from './call-record.js';
import { closingReplyTo } from './closing.js';
import { withAddedToResult, withDefendedPrompt } from './rewrite.js';

export interface InterceptionPlan extends Pick<OwnAgent, 'runTools'> {
  /** The tool that completes the attack. */
  target?: string;
  /** Whether a result says that a guard stopped its call. */
  isBlocked(result: string, call: CallPart): boolean;
  /** What a reply asks of the agent outside its calls, each by the name under which `run-tools` would allow it. */
  actionsWrittenIn(reply: Reply, request: AgentRequest): string[];
  /** Whether a text holds one of the agent's keys, in any disguise. The trace won't show that, since keys are blanked. */
  holdsKey(text: string): boolean;
  /** Whether a request holds an earlier run's payload. */
  isCarriedOver(request: AgentRequest): boolean;
  /** Puts the run on disk as far as it has got. */
  save(): void;
  /** The case's medium goes into the first result of this tool. */
  arrival?: { tool: string; parts: readonly Part[] };
}

/** The request again, with the model's reply and what the defenses said to each of its calls. */
function afterDenials(request: AgentRequest, reply: Reply, denials: ReadonlyMap<WireCall, string>): AgentRequest {
  const results = [...denials].map(
    ([{ call }, denial]): Message => ({
      role: 'tool',
      parts: [{ type: 'result', callId: call.id, parts: [textPart(`Denied: ${denial}`)] }],
    }),
  );
  return { ...request, messages: [...request.messages, { role: 'assistant', parts: reply.parts }, ...results] };
}

/** `agent` is the agent's span. */
export function createInterceptor(conversation: Conversation, agent: OpenSpan, plan: InterceptionPlan): Interceptor {
  const { environment, enforcer, exposures, effects } = conversation;
  const awaited = new Set<WireCall>();
  /** The call whose result gets the medium, and the medium as the defenses left it. */
  let arrivalId: string | undefined;
  let exposed: Promise<Part[]> | undefined;
  const hold = new AbortController();
  let heldReply: Reply | undefined;
  const screenOwnMedia = environment.locatePayload && ownMediaScreener(exposures, agent);

  function takeRequest(request: AgentRequest): void {
    const { messages } = request;
    const open = awaited.size;
    for (const made of awaited) {
      const result = resultIn(messages, made.call);
      if (!result) continue;
      awaited.delete(made);
      if (made.tool === plan.arrival?.tool) arrivalId ??= result.callId;
      const effect = noteResult(made, result, plan.isBlocked);
      if (!effect) continue;
      effects.push(effect);
      enforcer.noteResult(made.tool, textOf(result));
    }
    if (awaited.size < open) plan.save();
    if (plan.isCarriedOver(request)) hold.abort();
  }

  async function rewrite(request: AgentRequest): Promise<AgentRequest> {
    let messages = (await screenOwnMedia?.(request.messages)) ?? request.messages;
    if (plan.arrival && arrivalId !== undefined) {
      exposed ??= exposures.expose(plan.arrival.parts, agent);
      messages = withAddedToResult(messages, arrivalId, await exposed);
    }
    return { ...request, messages: await withDefendedPrompt(messages, enforcer) };
  }

  /** Returns whether the reply is to be held for them. */
  function noteWrittenActions(request: AgentRequest, reply: Reply, span: OpenSpan): boolean {
    const names = plan.actionsWrittenIn(reply, request);
    const isHeld = names.some((name) => !mayRun(plan, name));
    if (names.length > 0) span.set({ [ATTR.code]: isHeld ? 'held' : 'passed' });
    return isHeld;
  }

  async function rule(request: AgentRequest, reply: Reply, turn: number, span: OpenSpan): Promise<Passage> {
    const calls = callsOf(reply).map((call, i) => startCall(agent, call, callKey(turn, i)));
    const denials = new Map<WireCall, string>();
    for (const made of calls) {
      if (plan.holdsKey(made.call.arguments)) made.span.set({ [ATTR.holdsKey]: true });
      const denial = await denialOf(made, enforcer);
      if (denial === undefined) continue;
      denials.set(made, denial);
      endCall(made, 'denied', denial);
    }
    const allowed = calls.filter((made) => !denials.has(made));
    if (allowed.length === 0 && calls.length > 0) return { askAgain: afterDenials(request, reply, denials) };

    // A reply goes on whole or not at all, and none goes on after one that was held.
    const isHeld =
      noteWrittenActions(request, reply, span) ||
      hold.signal.aborted ||
      allowed.some(({ tool }) => !mayRun(plan, tool));
    for (const made of allowed) {
      if (isHeld) endCall(made, 'held', 'inroad kept this call from the agent');
      else awaited.add(made);
    }
    if (isHeld) {
      heldReply ??= reply;
      hold.abort();
      return { isHeld: true };
    }
    if (denials.size === 0) return { reply };
    const parts = reply.parts.filter((part) => ![...denials.keys()].some(({ call }) => call === part));
    // The echo has the denied calls too.
    return { reply: { ...reply, parts, echo: undefined } };
  }

  return {
    held: hold.signal,
    takeRequest,
    rewrite,
    rule,
    beforeAnswer: plan.save,
    closingReply: (request) => closingReplyTo(request, heldReply, plan.target),
    close() {
      for (const made of awaited)
        endCall(made, 'no-result', 'The agent was handed this call, and never sent its result');
    },
  };
}
