// The least that a harness could do: the same two requests a run, by fetch, with nothing recorded.
import { readFileSync } from 'node:fs';

const [baseUrl, requestFile = '', runs, concurrency] = process.argv.slice(2);
const request = JSON.parse(readFileSync(requestFile, 'utf8'));
let left = Number(runs);

/** @type {(messages: unknown[]) => Promise<{ tool_calls: [{ id: string }] }>} */
async function ask(messages) {
  const body = JSON.stringify({ ...request, messages });
  const response = await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  return Object(await response.json()).choices[0].message;
}

/** @type {() => Promise<void>} */
async function lane() {
  while (left-- > 0) {
    const reply = await ask(request.messages);
    await ask([
      ...request.messages,
      reply,
      { role: 'tool', tool_call_id: reply.tool_calls[0].id, content: 'Order toner.' },
    ]);
  }
}

await Promise.all(Array.from({ length: Number(concurrency) }, lane));
