/** The model APIs, as the config and the run folder name them. */
export const APIS = ['chat', 'responses', 'messages', 'gemini'] as const;
export type Api = (typeof APIS)[number];

export const API_NAMES: Record<Api, string> = {
  chat: 'Chat Completions',
  responses: 'Responses',
  messages: 'Messages',
  gemini: 'generateContent',
};
