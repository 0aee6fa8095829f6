import { chatCodec } from './chat/codec.js';
import type { Codec } from './codec.js';

/** The gateway serves each of these. */
export const CODECS = { chat: chatCodec } satisfies Record<string, Codec>;

/** For an agent that has asked for a route which no codec has. */
export const HOW_TO_REACH_A_CODEC =
  'Use the Chat Completions API: client.chat.completions in the OpenAI SDKs, OpenAIChatCompletionsModel in the ' +
  'Agents SDK, openai.chat() in the AI SDK, use_responses_api=False in LangChain';
