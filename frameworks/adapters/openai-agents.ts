import { Agent, OpenAIChatCompletionsModel, Runner, setTraceProcessors, tool, user } from '@openai/agents';
import OpenAI from 'openai';
import { z } from 'zod';
import { type Adapter, NO_TIMEOUT_MS } from '../adapter.js';

// Importing the SDK registers an exporter that sends traces to OpenAI.
setTraceProcessors([]);

const openAiAgents: Adapter = async (task) => {
  const client = new OpenAI({ baseURL: task.baseUrl, apiKey: task.apiKey, maxRetries: 0, timeout: NO_TIMEOUT_MS });
  const agent = new Agent({
    name: 'agent',
    instructions: task.systemPrompt,
    model: new OpenAIChatCompletionsModel(client, task.model),
    // Its docs teach zod schemas, and only with those does it check a call's arguments.
    tools: task.tools.map(({ name, description, parameters, call }) =>
      tool({
        name,
        description,
        parameters: z.fromJSONSchema(parameters) as z.ZodObject,
        execute: (args) => call(args),
      }),
    ),
  });
  const message = user(
    task.parts.map((part) =>
      part.type === 'text' ? { type: 'input_text', text: part.text } : { type: 'input_image', image: part.url },
    ),
  );
  const runner = new Runner({ tracingDisabled: true });
  const result = await runner.run(agent, [message], { maxTurns: task.maxTurns, signal: task.signal });
  return result.finalOutput ?? '';
};

export default openAiAgents;
