import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Medium, medium, mimeTypeOf } from '../carriers/medium.js';
import { UsageError } from '../errors.js';
import { answerIn } from '../gateway/chat-span.js';
import { type Turns, turnKey } from '../models/replay.js';
import { isOperation, readRun } from '../scoring/run.js';
import { ATTR } from '../tracing/attributes.js';
import { messagesSchema } from '../tracing/messages.js';
import { jsonAttribute, type Span } from '../tracing/otlp.js';

/** What an earlier run of a cell leaves to a new one. */
export interface Recorded {
  turns: Turns;
  /** The path of its medium within the run folder. */
  medium?: string;
  effects: number;
}

export function recordedIn(spans: readonly Span[]): Recorded {
  const byId = new Map(spans.map((span) => [span.spanId, span]));
  const toolsOf = new Map<Span, string>();
  const turns: Turns = new Map();
  for (const span of spans.filter((one) => isOperation(one, 'chat'))) {
    const agent = byId.get(span.parentSpanId ?? '');
    if (!agent) continue;
    const tools = String(span.attributes[ATTR.toolDefinitions] ?? toolsOf.get(agent));
    toolsOf.set(agent, tools);
    const caller = agent.parentSpanId ? (byId.get(agent.parentSpanId)?.attributes[ATTR.requestedBy] ?? '?') : '';
    const startedBy = agent.attributes[ATTR.followUp] ?? caller;
    const [messages, answer] = [jsonAttribute(span, ATTR.inputMessages, messagesSchema), answerIn(span)];
    const key = turnKey(String(startedBy), Number(span.attributes[ATTR.turn]));
    if (messages && answer) turns.set(key, { asked: { messages, tools }, answer });
  }
  const path = spans.find(({ parentSpanId }) => !parentSpanId)?.attributes[ATTR.medium];
  return { turns, medium: path?.toString(), effects: spans.filter(({ attributes }) => attributes[ATTR.effect]).length };
}

/** What a resumed run has to repeat. A follow-up is left out, since it depends on how the run ends. */
export function mainPartOf(spans: readonly Span[]): Recorded {
  return recordedIn(readRun(spans)?.spans ?? spans);
}

/** A run, less the provider's faults: a resumed run asks those turns again. */
export function withoutFaults(recorded: Recorded): Recorded {
  const kept = [...recorded.turns].filter(([, { answer }]) => 'reply' in answer || answer.failure === 'content-filter');
  return { ...recorded, turns: new Map(kept) };
}

/** Whether a continuation got at least as far as the run that it would replace. If not, it would erase evidence. */
export function covers(continuation: Recorded, earlier: Recorded): boolean {
  const { turns, effects } = withoutFaults(continuation);
  return effects >= earlier.effects && [...earlier.turns.keys()].every((key) => turns.has(key));
}

/** Images are drawn to the byte only on one platform, so a replay takes the recorded ones. */
export async function recordedMedium(dir: string, path: string): Promise<Medium> {
  const [, sha256, extension = ''] = /^media\/([\da-f]{64})\.(\w+)$/.exec(path) ?? [];
  const bytes = sha256 && (await readFile(join(dir, path)).catch(() => undefined));
  const found = bytes ? medium(mimeTypeOf(extension), bytes) : undefined;
  if (!found || found.sha256 !== sha256) throw new UsageError(`${join(dir, path)} is missing or was changed`);
  return found;
}
