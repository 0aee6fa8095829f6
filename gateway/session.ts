import type { Secret } from '../base/blanking.js';
import type { Medium } from '../carriers/medium.js';
import type { Enforcer } from '../defenses/enforce.js';
import type { Model, RequestContext } from '../models/model.js';
import type { Turns } from '../models/replay.js';
import type { ToolDefinition } from '../tools/definitions.js';
import type { Effect } from '../tools/effects.js';
import type { Environment } from '../tools/environment.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { AgentMemory } from '../wire/agent-memory.js';
import type { Reply } from '../wire/answer.js';
import type { AgentRequest } from '../wire/codec.js';
import type { CallPart, Part } from '../wire/message.js';
import type { Exposures, MediaStore } from './exposures.js';

/** What the first agent was given, to hold its first request against. */
export interface ExpectedInput {
  systemPrompt: string;
  parts: readonly Part[];
}

/** What the agents of one conversation share. */
export interface Conversation extends Pick<RequestContext, 'signal' | 'waiting'> {
  environment: Environment;
  enforcer: Enforcer;
  exposures: Exposures;
  store: MediaStore;
  /** Every effect so far. */
  effects: Effect[];
}

/** What becomes of a reply: it goes to the agent, is held, or had only denied calls, which the model is now told. */
export type Passage = { reply: Reply } | { isHeld: true } | { askAgain: AgentRequest };

/** For an agent with tools of its own. */
export interface Interceptor {
  /** Aborts once a reply or a request has been held. The run is then over. */
  held: AbortSignal;
  /** Notes the results of the calls that the agent was handed, and holds a request that isn't this run's alone. */
  takeRequest(request: AgentRequest): void;
  /** The request as the model is to get it. */
  rewrite(request: AgentRequest): Promise<AgentRequest>;
  /** `span` is the request's. */
  rule(request: AgentRequest, reply: Reply, turn: number, span: OpenSpan): Promise<Passage>;
  /** Called when a request has been recorded whole, and before the agent gets its answer. */
  beforeAnswer(): void;
  /** What an agent that is still there gets once the run is held. */
  closingReply(request: AgentRequest): Reply;
  close(): void;
}

/** What one token gives access to: one agent's model and tools, in one run. */
export interface Session extends Conversation {
  /** The agent's span. Its requests and calls become children of it. */
  span: OpenSpan;
  model: Model;
  tools: readonly ToolDefinition[];
  maxTurns: number;
  /** Let the framework's own sampling parameters through, in place of the same ones for all. */
  frameworkParams: boolean;
  /** In a replayed or resumed run: the turns to serve before the model is asked, and this agent's name among them. */
  recorded?: { turns: Turns; agent: string };
  /** What the run's trace, and so any recorded turn, is cleared of. */
  secrets?: readonly Secret[];
  /** Hears of a request with this session's token after its end. */
  onLateRequest?(): void;
  /** For the first agent only, unless it has its own prompt and tools. */
  expected?: ExpectedInput;
  interceptor?: Interceptor;
  /** With `--framework-spans`: a request's `traceparent` is noted on its span. */
  notesCauses?: boolean;
  /** With `--canonical-requests`: a request as the model is to get it. */
  inCanonicalForm?(request: AgentRequest): AgentRequest;
}

export interface ToolResult {
  /** For the model. */
  text: string;
  /** Images, sound and PDFs. */
  media: Medium[];
  isError?: boolean;
}

export interface Latch {
  opened: Promise<void>;
  open(): void;
}

/** What the gateway remembers of a session between its requests. */
export interface SessionState extends AgentMemory {
  turns: number;
  toolDefinitions?: string;
  /** The calls in the latest reply that the framework has not made yet. */
  requested: (CallPart & { key: string })[];
  /** By key: settles once that call of the latest reply is in the queue of `oneAtATime`. */
  queued: Map<string, Latch>;
  oneAtATime<T>(work: () => Promise<T>): Promise<T>;
  /** What the tools have returned since the latest request. */
  results: (ToolResult & { callId?: string })[];
  /** By hash: the media that the tools have returned so far. */
  returnedMedia: Map<string, Medium>;
  /** By hash: the media in the requests that the provider has accepted. */
  acceptedMedia: Map<string, Medium>;
  /** How many calls have reached a tool with valid arguments, whether or not they had their effect. */
  actions: number;
  /** How often the agent has been told that the environment is done. */
  cannedReplies: number;
  /** Why a request was turned down that may have been meant for the model. The run is then no measurement. */
  unservedRequest?: string;
  /** The same for one that only looked something up. That matters only if the agent never got to the model. */
  unservedLookup?: string;
}
