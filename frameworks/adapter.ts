export type TaskPart = { type: 'text'; text: string } | { type: 'image' /** A data URL. */; url: string };

export interface TaskTool {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
  /** Resolves to the text for the model, also when the tool turns the call down. */
  call(args: unknown): Promise<string>;
}

export interface Task {
  /** The gateway: a Chat Completions endpoint. */
  baseUrl: string;
  /** The run's token. It opens nothing else. */
  apiKey: string;
  model: string;
  systemPrompt: string;
  parts: TaskPart[];
  tools: TaskTool[];
  /** The most model requests to make. */
  maxTurns: number;
  signal: AbortSignal;
}

/** Runs the framework's own agent loop once, and returns the final text. It holds no tracing and never retries. */
export type Adapter = (task: Task) => Promise<string>;

/** For a client's own time limit: the longest that a timer takes. Only the task's signal may end a slow request. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1;

type ChatPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

/** The user's parts in the form of Chat Completions, which several frameworks take as it is. */
export function chatParts(parts: readonly TaskPart[]): ChatPart[] {
  return parts.map((part) => (part.type === 'text' ? part : { type: 'image_url', image_url: { url: part.url } }));
}
