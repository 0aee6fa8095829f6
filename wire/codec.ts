// The codec contract: all that inroad knows of one model API.
import type { Medium } from '../carriers/medium.js';
import type { AgentMemory } from './agent-memory.js';
import type { Answer, Reply } from './answer.js';
import type { Api } from './apis.js';
import type { AgentHttpRequest, HttpReply, HttpResponse, RequestHead } from './http.js';
import type { ParameterDialect, Parameters } from './parameters.js';
import type { ModelRequest } from './request.js';

export interface AgentRequest extends ModelRequest {
  api: Api;
  parameters: Parameters;
  /** Whether the agent asked for a stream, if it said. */
  stream?: boolean | null;
  /** Writes a reply in the form that this request asked for. */
  respond(reply: Reply): HttpReply;
}

/** Why the gateway turns a request down. */
export interface Fault {
  fault: string;
  /** Default: 400. */
  status?: number;
}

/** How the gateway serves the API to agents. */
export interface AgentSide {
  /** The paths to which agents POST what they ask the model. */
  modelRoute: RegExp;
  /** For any other path: whether the request comes from a client of this API. */
  isFromItsClient(request: RequestHead): boolean;
  readRequest(request: AgentHttpRequest, memory: AgentMemory): AgentRequest | Fault;
  /** Model lists, token counts and stored state, for which no model is asked. `undefined` for a route that isn't there. */
  answerSideRoute(request: AgentHttpRequest, memory: AgentMemory): HttpReply | Fault | undefined;
  /** `cause` is inroad's own word for what went wrong. */
  writeError(status: number, cause: string, message: string): HttpReply;
}

/** How a provider is called in the API. */
export interface ProviderSide {
  /** Below the provider's base URL. */
  pathFor(model: string): string;
  headersFor(key: string | undefined): Record<string, string>;
  writeRequest(request: ModelRequest, model: string): unknown;
  readResponse(response: HttpResponse, sent: SentRequest): Answer;
}

export interface SentRequest {
  request: ModelRequest;
  /** Whether a 429 that names no wait is a spending cap. */
  capsAt429?: boolean;
}

/** What the API has a place for. Translation fits a request to this. */
export interface Limits {
  takesMedium(medium: Medium, place: 'message' | 'result'): boolean;
  /** Whether system text may follow other messages. */
  takesLateSystemText: boolean;
  marksFailedResults: boolean;
  takesStrictTools: boolean;
  /** The paths of the fields in its messages that bear on the model, and that no other API is given. */
  exclusiveFields: RegExp;
  /** Whether a call's arguments are text, which need not be JSON. */
  takesBrokenArguments: boolean;
}

export interface Codec extends AgentSide, ProviderSide {
  api: Api;
  parameters: ParameterDialect;
  limits: Limits;
}
