import type { Reply } from './answer.js';
import type { Message, OfferedTool } from './message.js';

/** What a model is asked. */
export interface ModelRequest {
  messages: Message[];
  tools?: OfferedTool[];
  /** Sampling and the like, such as `temperature`. */
  parameters?: Record<string, unknown>;
  /** This agent's replies so far. Frameworks drop their opaque fields, and the provider's codec puts those back. */
  earlierReplies?: readonly Reply[];
}

export function toolNamesIn({ tools = [] }: ModelRequest): string[] {
  return tools.map(({ definition }) => definition.name);
}
