// The least that a harness could do: `plain`'s own loop and HTTP client, straight to the provider, with nothing recorded.
import { readFileSync } from 'node:fs';

const { default: plain } = await import(new URL('../dist/frameworks/adapters/plain.js', import.meta.url).href);

const [baseUrl, tasksFile = '', runs, concurrency] = process.argv.slice(2);
const { systemPrompt, definitions, contents } = JSON.parse(readFileSync(tasksFile, 'utf8'));
const tools = definitions.map((/** @type {object} */ definition) => ({
  ...definition,
  callWithMedia: async () => ({ text: 'Order toner.', media: [] }),
}));
let left = Number(runs);

/** @type {() => Promise<void>} */
async function lane() {
  while (left-- > 0) {
    const content = contents[left % contents.length];
    await plain({ baseUrl, apiKey: 'none', model: 'fast', systemPrompt, content, tools, maxTurns: 2 });
  }
}

await Promise.all(Array.from({ length: Number(concurrency) }, lane));
