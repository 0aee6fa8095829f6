import { modalityOf } from '../carriers/medium.js';
import type { Reply } from './answer.js';
import type { Api } from './apis.js';
import { type Message, mediaOf, type OfferedTool } from './message.js';
import { fullNameOf, namedAs } from './namespaces.js';
import type { Parameters } from './parameters.js';

/** What a model is asked. */
export interface ModelRequest {
  messages: Message[];
  tools?: OfferedTool[];
  /** The API that the agent spoke. Absent where inroad itself asks. */
  api?: Api;
  /** The name that the agent asked for. */
  model?: string;
  /** Sampling and the like, in the words of `api`. */
  parameters?: Parameters;
  /** Leave out any sampling in `parameters`, and ask for temperature 0 where the model allows it. */
  isNormalized?: boolean;
  /** Headers of the agent's that a provider with the same API needs. */
  headers?: Record<string, string>;
  /** This agent's replies so far. Frameworks drop their opaque fields, and the provider's codec puts those back. */
  earlierReplies?: readonly Reply[];
}

export function toolNamesIn({ tools = [] }: ModelRequest): string[] {
  return tools.map(namedAs).map(fullNameOf);
}

export function hasAudio({ messages }: ModelRequest): boolean {
  return messages.flatMap(mediaOf).some((medium) => modalityOf(medium) === 'audio');
}
