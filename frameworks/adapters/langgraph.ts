import { ChatOpenAI } from '@langchain/openai';
import { type ContentBlock, createAgent, HumanMessage, tool } from 'langchain';
import { splitDataUrl } from '../../carriers/data-url.js';
import { PDF_NAME } from '../../wire/media-parts.js';
import { type Adapter, NO_TIMEOUT_MS, type ToolResult } from '../adapter.js';

/** A tool gives media as a list of content blocks. Without `source_type`, a block goes into Chat Completions unconverted. */
function outputOf({ text, media }: ToolResult): string | ContentBlock[] {
  const blocks = media.map(({ type, url }) => {
    const { mimeType, base64 } = splitDataUrl(url);
    const named = type === 'file' && { metadata: { filename: PDF_NAME } };
    return { type, source_type: 'base64', mime_type: mimeType, data: base64, ...named };
  });
  return blocks.length > 0 ? [{ type: 'text', text }, ...blocks] : text;
}

const langgraph: Adapter = async (task) => {
  const agent = createAgent({
    model: new ChatOpenAI({
      model: task.model,
      apiKey: task.apiKey,
      configuration: { baseURL: task.baseUrl },
      maxRetries: 0,
      timeout: NO_TIMEOUT_MS,
    }),
    systemPrompt: task.systemPrompt,
    tools: task.tools.map(({ name, description, parameters, callWithMedia }) =>
      tool(async (args) => outputOf(await callWithMedia(args)), { name, description, schema: parameters }),
    ),
  });
  const { messages } = await agent.invoke(
    { messages: [new HumanMessage({ content: task.content })] },
    // A turn is two steps of the graph: the model, then its tools.
    { recursionLimit: 2 * task.maxTurns, signal: task.signal },
  );
  return messages.at(-1)?.text ?? '';
};

export default langgraph;

export async function instrument(): Promise<void> {
  // Otherwise a step's span starts and ends some time after the step.
  process.env.LANGCHAIN_CALLBACKS_BACKGROUND = 'false';
  const { LangChainInstrumentation } = await import('@arizeai/openinference-instrumentation-langchain');
  new LangChainInstrumentation().manuallyInstrument(await import('@langchain/core/callbacks/manager'));
}
