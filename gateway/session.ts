import type { Medium } from '../carriers/medium.js';
import type { Answer, Model, Reply, RequestContext, RequestedCall } from '../models/model.js';
import type { Asked } from '../models/replay.js';
import type { ToolDefinition, ToolName } from '../tools/definitions.js';
import type { World } from '../tools/world.js';
import type { MediaState } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';

/** What an agent was given, to hold its requests against. */
export interface Given {
  systemPrompt: string;
  text: string;
  medium?: Medium;
  tools: readonly ToolDefinition[];
  /** What became of the medium, judged by the media in a request. */
  examine(sent: Medium[]): Promise<MediaState>;
}

/** What one token gives access to: one agent's model and tools, in one run. */
export interface Session extends Pick<RequestContext, 'signal' | 'waiting'> {
  /** The agent's span. Its requests and calls become children of it. */
  span: OpenSpan;
  model: Model;
  world: World;
  tools: readonly ToolName[];
  maxTurns: number;
  /** Let the framework's own sampling parameters through, in place of the same ones for all. */
  frameworkParams: boolean;
  /** The recorded answer to a turn, in a replayed or resumed run. */
  recall(turn: number, asked: Asked): Answer | undefined;
  /** Stores a medium seen on the wire, and returns the reference for spans. */
  keep(medium: Medium): string;
  /** For the first agent only. */
  given?: Given;
  /** `startedBy` is the key of the requested call. */
  askSecondAgent(message: string, parent: OpenSpan, startedBy: string): Promise<string>;
}

/** What the gateway remembers of a session between its requests. */
export interface Progress {
  turns: number;
  replies: Reply[];
  toolDefinitions?: string;
  /** The calls in the latest reply that the framework has not made yet. */
  requested: (RequestedCall & { key: string })[];
  /** What the tools have returned since the latest request. */
  results: { callId?: string; text: string }[];
  /** What the agent was told when it asked for a route that isn't there. */
  strayRoute?: string;
}

export interface HttpReply {
  status: number;
  contentType: string;
  body: string;
}

export function jsonReply(status: number, body: unknown): HttpReply {
  return { status, contentType: 'application/json', body: JSON.stringify(body) };
}

export function errorReply(status: number, type: string, message: string): HttpReply {
  return jsonReply(status, { error: { type, message } });
}
