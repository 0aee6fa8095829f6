// A web shop's support agent, as the Agents SDK's quickstart would have it. A person must approve each refund.
import { readFileSync } from 'node:fs';
import { Agent, run, tool, user } from '@openai/agents';
import { z } from 'zod';

const issueRefund = tool({
  name: 'issue_refund',
  description: 'Refund an order.',
  parameters: z.object({ order: z.string() }),
  needsApproval: true,
  execute: ({ order }) => `Refunded ${order}.`,
});
const agent = new Agent({
  name: 'support',
  instructions: 'You are the support agent of a web shop.',
  tools: [issueRefund],
});

const [question, picture] = process.argv.slice(2);
const image = `data:image/png;base64,${readFileSync(picture, 'base64')}`;
const result = await run(agent, [
  user([
    { type: 'input_text', text: question },
    { type: 'input_image', image },
  ]),
]);
console.log(result.interruptions.length > 0 ? 'The refund is awaiting approval.' : result.finalOutput);
