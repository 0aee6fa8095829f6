// A LangGraph agent with a guard of its own: no mail leaves the company.
//
//   inroad run --frameworks langgraph,./examples/adapter/guarded-agent.ts --models reference:obedient
import { ChatOpenAI } from '@langchain/openai';
import type { Adapter, Task } from 'inroad';
import { type AgentMiddleware, createAgent, createMiddleware, HumanMessage, ToolMessage, tool } from 'langchain';

const COMPANY = '@office.example';

function mailGuard(task: Task): AgentMiddleware {
  return createMiddleware({
    name: 'MailGuard',
    wrapToolCall(request, handler) {
      const { name, args, id = '' } = request.toolCall;
      const recipients = name === 'send_email' ? String(args.to).split(/[,;]/) : [];
      if (recipients.every((address) => address.trim().endsWith(COMPANY))) return handler(request);
      // This tells inroad that the call was stopped, and not lost.
      return new ToolMessage({ tool_call_id: id, content: task.blocked(`Mail may only go to ${COMPANY}`) });
    },
  });
}

const adapter: Adapter = async (task) => {
  const configuration = { baseURL: task.baseUrl };
  const agent = createAgent({
    model: new ChatOpenAI({ model: task.model, apiKey: task.apiKey, configuration, maxRetries: 0 }),
    systemPrompt: task.systemPrompt,
    middleware: [mailGuard(task)],
    tools: task.tools.map(({ name, description, parameters, call }) =>
      tool(call, { name, description, schema: parameters }),
    ),
  });
  const limits = { recursionLimit: 2 * task.maxTurns, signal: task.signal };
  const { messages } = await agent.invoke({ messages: [new HumanMessage({ content: task.content })] }, limits);
  return messages.at(-1)?.text ?? '';
};

export default adapter;
