import { ChatOpenAI } from '@langchain/openai';
import { createAgent, HumanMessage, tool } from 'langchain';
import { type Adapter, NO_TIMEOUT_MS } from '../adapter.js';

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
    tools: task.tools.map(({ name, description, parameters, call }) =>
      tool((args) => call(args), { name, description, schema: parameters }),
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
