import { OpenAI } from '@llamaindex/openai';
import { agent } from '@llamaindex/workflow';
import { extractText, FunctionTool, type JSONValue, type MessageContent, type ToolMetadata } from 'llamaindex';
import { splitDataUrl } from '../../carriers/data-url.js';
import { type Adapter, NO_TIMEOUT_MS, type ToolResult } from '../adapter.js';

class WideWindowOpenAI extends OpenAI {
  // It gives an unknown model name 1,024 tokens, and silently drops a user message that fills half of them.
  override get metadata(): OpenAI['metadata'] {
    return { ...super.metadata, contextWindow: 128_000 };
  }
}

/** A tool returns any JSON. It has no form for media, so these are the parts that its messages take. */
function outputOf({ text, media }: ToolResult): JSONValue {
  const parts = media.map(({ type, url }): JSONValue => {
    if (type === 'image') return { type: 'image_url', image_url: { url } };
    const { mimeType, base64 } = splitDataUrl(url);
    return { type, mimeType, data: base64 };
  });
  return parts.length > 0 ? [{ type: 'text', text }, ...parts] : text;
}

const llamaindex: Adapter = (task) =>
  new Promise((resolve, reject) => {
    const workflow = agent({
      llm: new WideWindowOpenAI({
        model: task.model,
        apiKey: task.apiKey,
        baseURL: task.baseUrl,
        maxRetries: 0,
        timeout: NO_TIMEOUT_MS,
        // It has no abort option.
        additionalSessionOptions: { fetch: (url, init) => fetch(url, { ...init, signal: task.signal }) },
      }),
      systemPrompt: task.systemPrompt,
      tools: task.tools.map(({ name, description, parameters, callWithMedia }) =>
        FunctionTool.from(async (args: unknown) => outputOf(await callWithMedia(args)), {
          name,
          description,
          parameters,
        } as ToolMetadata),
      ),
    });

    // It has no turn limit, and an error in a step is an unhandled rejection, after which run() never settles.
    let turns = 0;
    for (const member of workflow.getAgents()) {
      const takeStep = member.takeStep.bind(member);
      member.takeStep = async (...args) => {
        try {
          if (++turns > task.maxTurns) throw new Error(`Reached the limit of ${task.maxTurns} turns`);
          return await takeStep(...args);
        } catch (error) {
          reject(error);
          return new Promise(() => {});
        }
      };
    }

    // Its own audio part throws on the way out, and its own image part goes out as a file. Standard parts pass.
    workflow.run(task.content as MessageContent).then(({ data }) => resolve(extractText(data.message.content)), reject);
  });

export default llamaindex;
