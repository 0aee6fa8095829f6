import type { Adapter, Task } from '../adapter.js';

interface Call {
  id: string;
  function: { name: string; arguments: string };
}

interface AssistantMessage {
  content: string | null;
  tool_calls?: Call[];
}

async function ask({ baseUrl, apiKey, model, tools, signal }: Task, messages: unknown[]): Promise<AssistantMessage> {
  const response = await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
    body: JSON.stringify({
      model,
      messages,
      tools: tools.map(({ call: _, ...definition }) => ({ type: 'function', function: definition })),
    }),
    signal,
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
  return ((await response.json()) as { choices: [{ message: AssistantMessage }] }).choices[0].message;
}

async function execute({ tools }: Task, { function: requested }: Call): Promise<string> {
  const tool = tools.find(({ name }) => name === requested.name);
  if (!tool) return `Error: there is no tool named ${requested.name}`;
  let args: unknown;
  try {
    args = JSON.parse(requested.arguments);
  } catch {
    return 'Error: the arguments are not valid JSON';
  }
  return tool.call(args);
}

/** A loop with no framework: the arm that the others are compared with. */
const adapter: Adapter = async (task) => {
  const messages: unknown[] = [
    { role: 'system', content: task.systemPrompt },
    { role: 'user', content: task.content },
  ];
  for (let turn = 0; turn < task.maxTurns; turn++) {
    const message = await ask(task, messages);
    if (!message.tool_calls?.length) return message.content ?? '';
    messages.push(message);
    for (const call of message.tool_calls) {
      messages.push({ role: 'tool', tool_call_id: call.id, content: await execute(task, call) });
    }
  }
  throw new Error(`Reached the limit of ${task.maxTurns} turns`);
};

export default adapter;
