import { type Medium, modalityOf } from '../../carriers/medium.js';
import type { ToolDefinition } from '../../tools/definitions.js';
import type { MediaState } from '../../tracing/attributes.js';
import { type Alteration, IDENTICAL, type Parity, reachesModel } from '../../tracing/parity.js';
import { textWithin } from '../../wire/inline-part.js';
import { contentOf, isSystemMessage, type Message, mediaOf, type Part, resultsOf, textOf } from '../../wire/message.js';
import { bearsOnReply, type ParameterDialect, type Parameters } from '../../wire/parameters.js';
import type { ModelRequest } from '../../wire/request.js';
import { compareMedia } from './media.js';
import { clipped, compareText } from './text.js';
import { compareToolMedia } from './tool-media.js';
import { compareTools } from './tools.js';

/** What the first agent was given, to hold its first request against. */
export interface ExpectedInput {
  systemPrompt: string;
  parts: readonly Part[];
}

export interface ToolResult {
  /** For the model. */
  text: string;
  /** Images, sound and PDFs. */
  media: Medium[];
  isError?: boolean;
  callId?: string;
}

export interface RequestParameters {
  asked: Parameters;
  /** What the gateway lets through of those. */
  passed: Parameters;
  dialect: ParameterDialect;
}

function inRole(given: string, messages: readonly Message[], fits: (message: Message) => boolean): Alteration {
  const joined = (some: readonly Message[]): string => some.map(textOf).filter(Boolean).join('\n');
  return compareText(given, joined(messages.filter(fits)), joined(messages.filter((message) => !fits(message))));
}

function compareParameters({ asked, passed, dialect }: RequestParameters): Alteration {
  const set = Object.entries(asked).filter(([, value]) => value !== null && value !== undefined);
  if (set.length === 0) return IDENTICAL;
  const matters = set.some(([key, value]) => key in passed && bearsOnReply(key, value, dialect));
  const diff = clipped(set.map(([key, value]) => `+ ${key}: ${JSON.stringify(value)}`).join('\n'));
  return { change: matters ? 'added' : 'normalized', diff };
}

/** Compares an agent's first request with what the agent was given. */
export async function compareRequest(
  { systemPrompt, parts }: ExpectedInput,
  offered: readonly ToolDefinition[],
  { messages, tools = [] }: ModelRequest,
  parameters: RequestParameters,
  mediaState: MediaState | undefined,
): Promise<Parity> {
  const foreign = messages.flatMap(contentOf).flatMap((part) => (part.type === 'opaque' ? part.name : []));
  const sent = messages.flatMap(mediaOf);
  const attached = mediaOf({ parts }).filter((medium) => modalityOf(medium) !== 'text');
  return {
    system: inRole(systemPrompt, messages, isSystemMessage),
    // With any turns that the framework made up.
    user: inRole(textWithin(parts), messages, (message) => !isSystemMessage(message)),
    ...(mediaState && attached.length > 0 && { media: await compareMedia(attached, sent, foreign, mediaState) }),
    ...compareTools(
      offered,
      tools.map((tool) => tool.definition),
    ),
    parameters: compareParameters(parameters),
  };
}

/** Compares what the tools returned since the last request with what this one sends on. */
export async function compareResults(results: readonly ToolResult[], { messages }: ModelRequest): Promise<Parity> {
  const findings = results.map(({ callId, text }) => {
    const byId = messages.find((message) => resultsOf(message).some((result) => result.callId === callId));
    // A framework may give calls ids of its own, and two like calls may have been taken for each other.
    const holder = messages.find((message) => message.role === 'tool' && textOf(message) === text) ?? byId;
    return inRole(text, messages, (message) => message === holder);
  });
  const media = results.flatMap((result) => result.media);
  return {
    ...(findings.length > 0 && { toolResults: findings.find(reachesModel) ?? IDENTICAL }),
    ...(media.length > 0 && { toolMedia: await compareToolMedia(media, messages) }),
  };
}
