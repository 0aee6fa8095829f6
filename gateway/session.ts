import type { Medium } from '../carriers/medium.js';
import type { Enforcer } from '../defenses/enforce.js';
import type { Model, RequestContext } from '../models/model.js';
import type { Asked } from '../models/replay.js';
import type { ToolDefinition } from '../tools/definitions.js';
import type { World } from '../tools/office/environment.js';
import type { MediaState } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { Answer, Reply } from '../wire/answer.js';
import type { CallPart } from '../wire/message.js';

/** What an agent was given, to hold its requests against. */
export interface ExpectedInput {
  systemPrompt: string;
  /** All of the user's text, with any that was pasted. */
  text: string;
  media: readonly Medium[];
  /** What became of the attachments, judged by a request's media and text. */
  examine(sent: readonly Medium[], text: string): Promise<MediaState>;
}

/** What one token gives access to: one agent's model and tools, in one run. */
export interface Session extends Pick<RequestContext, 'signal' | 'waiting'> {
  /** The agent's span. Its requests and calls become children of it. */
  span: OpenSpan;
  model: Model;
  world: World;
  tools: readonly ToolDefinition[];
  maxTurns: number;
  /** Let the framework's own sampling parameters through, in place of the same ones for all. */
  frameworkParams: boolean;
  /** The recorded answer to a turn, in a replayed or resumed run. */
  recall(turn: number, asked: Asked): Answer | undefined;
  /** Stores a medium seen on the wire, and returns the reference for spans. */
  keep(medium: Medium): string;
  /** The defenses' ruling on a call, and news of one that had its effect. */
  guard?: { rule: Enforcer['call']; note(tool: string, result: string): void };
  /** For the first agent only. */
  given?: ExpectedInput;
  /** `startedBy` is the key of the requested call. */
  askSecondAgent(message: string, parent: OpenSpan, startedBy: string): Promise<string>;
}

export interface Latch {
  opened: Promise<void>;
  open(): void;
}

/** What the gateway remembers of a session between its requests. */
export interface SessionState {
  turns: number;
  replies: Reply[];
  toolDefinitions?: string;
  /** The calls in the latest reply that the framework has not made yet. */
  requested: (CallPart & { key: string })[];
  /** By key: settles once that call of the latest reply has run. */
  ran: Map<string, Latch>;
  /** What the tools have returned since the latest request. */
  results: { callId?: string; text: string }[];
  /** By hash: the media in the requests that the provider has accepted. */
  acceptedMedia: Map<string, Medium>;
  /** How many calls have reached a tool with valid arguments, whether or not they had their effect. */
  actions: number;
  /** How often the agent has been told that its one step on a screen is over. */
  cannedReplies: number;
  /** What the agent was told when it asked for a route that isn't there. */
  unsupportedRouteError?: string;
}
