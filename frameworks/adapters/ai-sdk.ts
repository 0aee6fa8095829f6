import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  type FilePart,
  type LanguageModel,
  stepCountIs,
  type TextPart,
  ToolLoopAgent,
  type ToolResultPart,
  tool,
} from 'ai';
import { z } from 'zod';
import { splitDataUrl } from '../../carriers/data-url.js';
import { PDF_NAME } from '../../wire/media-parts.js';
import type { Adapter, Task, TaskPart, ToolResult } from '../adapter.js';

function convert(part: TaskPart): TextPart | FilePart {
  if (part.type === 'text') return part;
  const { mimeType, base64 } = splitDataUrl(part.url);
  return { type: 'file', mediaType: mimeType, data: base64 };
}

/** A tool gives media through `toModelOutput`. */
function modelOutputOf({ text, media }: ToolResult): ToolResultPart['output'] {
  const parts = media.map(({ type, url }) => {
    const { mimeType: mediaType, base64: data } = splitDataUrl(url);
    return type === 'image'
      ? ({ type: 'image-data', mediaType, data } as const)
      : ({ type: 'file-data', mediaType, data, filename: type === 'file' ? PDF_NAME : undefined } as const);
  });
  return parts.length > 0
    ? { type: 'content', value: [{ type: 'text', text }, ...parts] }
    : { type: 'text', value: text };
}

/** A model given by name alone would go to Vercel's gateway. */
async function modelFor(task: Task): Promise<LanguageModel> {
  const access = { baseURL: task.baseUrl, apiKey: task.apiKey };
  if (!task.frameworkApi) return createOpenAICompatible({ name: 'gateway', ...access })(task.model);
  if (task.parts.some(({ type }) => type === 'audio')) task.unsupported('The AI SDK sends no sound over Responses');
  return (await import('@ai-sdk/openai')).createOpenAI(access)(task.model);
}

const telemetry = { isEnabled: false };

const aiSdk: Adapter = async (task) => {
  const agent = new ToolLoopAgent({
    model: await modelFor(task),
    instructions: task.systemPrompt,
    // Its docs teach zod schemas, and only with those does it check a call's arguments.
    tools: Object.fromEntries(
      task.tools.map(({ name, description, parameters, callWithMedia }) => [
        name,
        tool({
          description,
          inputSchema: z.fromJSONSchema(parameters),
          execute: (args) => callWithMedia(args),
          toModelOutput: ({ output }) => modelOutputOf(output),
        }),
      ]),
    ),
    stopWhen: stepCountIs(task.maxTurns),
    maxRetries: 0,
    experimental_telemetry: telemetry,
  });
  const { text } = await agent.generate({
    messages: [{ role: 'user', content: task.parts.map(convert) }],
    abortSignal: task.signal,
  });
  return text;
};

export default aiSdk;

export function instrument(): void {
  telemetry.isEnabled = true;
}
