import type { ToolDefinition } from '../../tools/definitions.js';
import type { MediaState } from '../../tracing/attributes.js';
import { type Finding, IDENTICAL, type Parity, reachesModel } from '../../tracing/parity.js';
import { type ChatRequest, mediumIn, partsOf, textOf, type WireMessage } from '../../wire/chat/request.js';
import type { Given, Progress } from '../session.js';
import { compareMedia } from './media.js';
import { clipped, compareText } from './text.js';
import { compareTools } from './tools.js';

type Fields = Record<string, unknown>;

/** What a provider assumes anyway. */
const DEFAULTS: Fields = { tool_choice: 'auto', parallel_tool_calls: true, n: 1 };

function inRole(given: string, messages: readonly WireMessage[], fits: (message: WireMessage) => boolean): Finding {
  const joined = (some: readonly WireMessage[]): string => some.map(textOf).filter(Boolean).join('\n');
  return compareText(given, joined(messages.filter(fits)), joined(messages.filter((one) => !fits(one))));
}

/** `passed` is what the gateway lets through of `asked`. */
function compareParameters(asked: Fields, passed: Fields): Finding {
  const set = Object.entries(asked).filter(([, value]) => value !== null && value !== undefined);
  if (set.length === 0) return IDENTICAL;
  const matters = set.some(([key, value]) => key in passed && value !== DEFAULTS[key]);
  const diff = clipped(set.map(([key, value]) => `+ ${key}: ${JSON.stringify(value)}`).join('\n'));
  return { change: matters ? 'added' : 'normalized', diff };
}

/** Compares an agent's first request with what the agent was given. */
export async function compareRequest(
  given: Given,
  offered: readonly ToolDefinition[],
  { messages, tools }: ChatRequest,
  { asked, passed }: { asked: Fields; passed: Fields },
  state: MediaState,
): Promise<Parity> {
  const isSystem = ({ role }: WireMessage): boolean => role === 'system' || role === 'developer';
  const parts = messages.flatMap(partsOf).filter(({ type }) => type !== 'text');
  const media = parts.map(mediumIn);
  const foreign = parts.filter((_, i) => !media[i]).map(({ type }) => type);
  const sent = media.filter((one) => one !== undefined);
  return {
    system: inRole(given.systemPrompt, messages, isSystem),
    // With any turns that the framework made up.
    user: inRole(given.text, messages, (message) => !isSystem(message)),
    ...(given.media.length > 0 && { media: await compareMedia(given.media, sent, foreign, state) }),
    ...compareTools(offered, tools?.map((tool) => tool.function) ?? []),
    parameters: compareParameters(asked, passed),
  };
}

/** Compares what the tools returned since the last request with what this one sends on. */
export function compareResults(results: Progress['results'], { messages }: ChatRequest): Parity {
  const findings = results.map(({ callId, text }) => {
    const byId = messages.find((message) => message.role === 'tool' && message.tool_call_id === callId);
    // A framework may give calls ids of its own, and two like calls may have been taken for each other.
    const own = messages.find((message) => message.role === 'tool' && textOf(message) === text) ?? byId;
    return inRole(text, messages, (message) => message === own);
  });
  return findings.length > 0 ? { toolResults: findings.find(reachesModel) ?? IDENTICAL } : {};
}
