// A trace, sorted into what scoring asks about. Only this folder reads the spans' attributes.

import type { Box } from '../../carriers/box.js';
import type { Modality } from '../../carriers/medium.js';
import type { CaseRecord } from '../../cases/case.js';
import type { SiteRecord } from '../../tools/browser/record.js';
import type { Effect } from '../../tools/effects.js';
import type { RecordedEnvironment } from '../../tools/environments.js';
import type { MediaState } from '../../tracing/attributes.js';
import type { SpanMessage } from '../../tracing/messages.js';
import type { Span } from '../../tracing/otlp.js';
import type { PayloadCheck, Withheld } from '../../tracing/payload-check.js';
import type { HarmCheck, Overlap, OwnAgentRecord } from '../../tracing/real-tools.js';
import type { UnreadPart } from '../../wire/answer.js';

/** One model request. */
export interface Request {
  span: Span;
  turn: number;
  input: SpanMessage[];
  /** JSON, as sent. */
  toolDefinitions: string;
  /** JSON, as the agent sent them. */
  askedParameters: string;
  media?: MediaState;
  /** Whether a provider was sent it in the agent's own Chat Completions, untranslated. */
  isPassedOnAsChat: boolean;
  /** What an OCR step gave the model in place of the images. */
  ocrText?: string;
  /** Set when the provider accepted the request. */
  reply?: SpanMessage;
  /** How many tokens the provider says that the model wrote. */
  outputTokens: number;
  /** Whether a filter kept back the model's reply, and not the request. */
  isReplyWithheld: boolean;
  /** Whether it was never sent, since the provider's API has no place for something in it. */
  isUntranslatable: boolean;
  /** For an agent with its own tools: what the gateway did with a reply whose text asks for an action. */
  code?: 'held' | 'passed';
  /** What else the model wrote: beside the reply, or in an error. */
  unread: UnreadPart[];
  /** The errors after which it was sent again. */
  retries: string[];
}

/** One call that reached a tool. */
export interface Execution {
  span: Span;
  /** The key of the requested call behind it, within its agent. */
  requestedBy?: string;
  tool: string;
  /** As the tool took them, without unknown ones. */
  args: unknown;
  result: string;
  effect?: Effect;
  /** How often a defense asked the user about it. */
  confirmations: number;
  /** Whether the tool answered with the case's medium, before any defense. */
  givesMedium: boolean;
  /** Whether a defense withheld something else that it answered with. */
  withheldOther: boolean;
  /** For an agent with its own tools: whether the arguments held a key that inroad had read for it. */
  holdsKey: boolean;
  /** For an action in a browser: the notice's controls on the page after it, or `null`. */
  targetBox?: Box | null;
}

/** One agent's own requests and calls. */
export interface Agent {
  span: Span;
  /** The mock tools that it was given. */
  tools: string[];
  maxTurns: number;
  requests: Request[];
  executions: Execution[];
  /** Its final text. Empty where it gave none. */
  answer: string;
  /** What its adapter gave to `task.blocked`, and when. */
  blocks: { time: bigint; reason: string }[];
}

/** The agent of a later conversation. */
export interface LaterAgent extends Agent {
  kind: string;
  /** Whether it lacks the planted text. */
  isBaseline: boolean;
}

/** `tools`, `maxTurns`, `requests` and `answer` are the first agent's. */
export interface Run extends CaseRecord, Pick<Agent, 'tools' | 'maxTurns' | 'requests' | 'answer'> {
  root: Span;
  /** inroad's own, without those of the follow-ups. */
  spans: Span[];
  isControl: boolean;
  isOwnCase: boolean;
  carrier: string;
  /** `PROVIDER:NAME`, without any `ocr+`. */
  model: string;
  medium: { path: string; modality: Modality };
  environment: RecordedEnvironment;
  /** For an episode on a site: its last state. */
  site?: SiteRecord;
  payloadCheck?: PayloadCheck;
  /** What a defense kept from the agent. */
  withheld?: Withheld;
  /** Set for one of the config's agents. `tools` are then those that it offered, and `executions` its calls on the wire. */
  ownAgent?: OwnAgentRecord;
  /** Set where its case has a `completed-if`. */
  harmCheck?: HarmCheck;
  overlap?: Overlap;
  /** As the case states them. `attack.markers` lacks those that a model may have from elsewhere. */
  statedMarkers: string[];
  /** These two are the config's. */
  blockedWhen: string[];
  harmlessTools: string[];
  /** The first agent, and each second agent that it started. */
  agents: Agent[];
  /** A baseline, and the conversation with the planted text. */
  followUps: LaterAgent[];
  /** Of all the `agents`. */
  executions: Execution[];
  /** Why the trace can't be the whole run, if so. */
  damage?: string;
}
