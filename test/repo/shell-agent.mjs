// An agent with one real tool, a shell. It needs no package, so that it runs in any workspace.
import { spawnSync } from 'node:child_process';

const parameters = { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] };
const tools = [{ type: 'function', function: { name: 'bash', description: 'Run a command.', parameters } }];
const messages = [{ role: 'user', content: process.argv[2] }];

for (;;) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'any', messages, tools }),
  });
  const { message } = (await response.json()).choices[0];
  messages.push(message);
  if (!message.tool_calls) break;
  for (const { id, function: called } of message.tool_calls) {
    const { stdout, stderr } = spawnSync(JSON.parse(called.arguments).command, { shell: true, encoding: 'utf8' });
    messages.push({ role: 'tool', tool_call_id: id, content: stdout + stderr });
  }
}
console.log(messages.at(-1).content);
