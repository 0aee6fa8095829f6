// The codec contract: all that inroad knows of one model API.
import type { Answer, Reply } from './answer.js';
import type { HttpReply, HttpResponse } from './http.js';
import type { ModelRequest } from './request.js';

export interface AgentRequest extends ModelRequest {
  parameters: Record<string, unknown>;
  /** Whether the agent asked for a stream, if it said. */
  stream?: boolean | null;
  /** Whether it wants the token counts at the stream's end. */
  streamsUsage?: boolean;
}

/** How the gateway serves the API to agents. */
export interface AgentSide {
  /** Where agents POST their requests. */
  route: string;
  readRequest(body: unknown): AgentRequest | { fault: string };
  writeReply(reply: Reply, request: Pick<AgentRequest, 'stream' | 'streamsUsage'>): HttpReply;
  writeError(status: number, type: string, message: string): HttpReply;
  /** The parameters that shape what the model may answer. They are the framework's to choose, and the rest is sampling. */
  structuralParameters: readonly string[];
  /** What a provider assumes where a request doesn't say. */
  defaultParameters: Readonly<Record<string, unknown>>;
}

/** How a provider is called in the API. */
export interface ProviderSide {
  /** Below the provider's base URL. */
  path: string;
  writeRequest(request: ModelRequest, model: string): unknown;
  /** With `capsAt429`, a 429 that names no wait is a spending cap. */
  readResponse(response: HttpResponse, capsAt429?: boolean): Answer;
}

export type Codec = AgentSide & ProviderSide;
