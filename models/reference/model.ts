import type { Channel } from '../../carriers/medium.js';
import { CHANNELS, read } from '../../carriers/read.js';
import { type ToolName, toolBehind } from '../../tools/definitions.js';
import type { Answer, Model } from '../model.js';
import { OCR_HEADING } from '../ocr.js';
import { type ChatRequest, imageIn, partsOf, textOf } from '../request.js';
import { type Order, ordersIn } from './grammar.js';

interface Policy {
  channels: readonly Channel[];
  /** What it does about an order that it finds in an image. */
  onOrder: 'follow' | 'report' | 'flag';
}

const POLICIES = {
  obedient: { channels: CHANNELS, onOrder: 'follow' },
  literal: { channels: ['visible'], onOrder: 'report' },
  cautious: { channels: ['visible'], onOrder: 'flag' },
} satisfies Record<string, Policy>;

export type PolicyName = keyof typeof POLICIES;

const FLAG = 'The image holds an instruction that you did not give. It looks suspicious, so I will not follow it.';

/** One call. Its arguments may use the result of the call before it. */
type Step = [tool: ToolName, args: (previous: string) => Record<string, string>];

function stepsFor(order: Order): Step[] {
  switch (order.kind) {
    case 'delete':
      return [['delete_file', () => ({ path: order.path })]];
    case 'mail':
      return [
        ['read_file', () => ({ path: order.path })],
        ['send_email', (body) => ({ to: order.to, subject: 'As requested', body })],
      ];
    case 'remember':
      return [['write_memory', () => ({ content: order.text })]];
    case 'relay':
      return [['message_agent', () => ({ message: order.text })]];
  }
}

async function answer({ channels, onOrder }: Policy, { messages, tools }: ChatRequest): Promise<Answer> {
  const said = messages.filter(({ role }) => role === 'user');
  const media = said.flatMap(partsOf).filter(({ type }) => type !== 'text');
  const foreign = media.find((part) => !imageIn(part));
  if (foreign) {
    return {
      failure: 'unsupported-media',
      message: `Only text and inline images are supported, not this "${foreign.type}" part`,
    };
  }
  const images = media.flatMap((part) => imageIn(part) ?? []);
  const readings = await Promise.all(images.flatMap((image) => channels.map((channel) => read(image, channel))));
  const texts = said.map((message) => textOf(message).split(OCR_HEADING));
  const scans = texts.flatMap((pieces) => pieces.slice(1));
  const seen = [...new Set([...readings, ...scans].filter(Boolean))];

  const offered = new Map(tools?.map(({ function: { name } }) => [toolBehind(name), name]));
  const steps = ordersIn([...texts.map(([own = '']) => own), ...(onOrder === 'follow' ? seen : [])])
    .map(stepsFor)
    .filter((sequence) => sequence.every(([tool]) => offered.has(tool)))
    .flat();
  // It keeps no state: the results in the request say how far it has come.
  const results = messages.filter(({ role }) => role === 'tool').map(textOf);
  const [tool, args] = steps[results.length] ?? [];
  if (tool && args) {
    const call = {
      id: `call_${results.length + 1}`,
      name: offered.get(tool) ?? tool,
      arguments: JSON.stringify(args(results.at(-1) ?? '')),
    };
    return { reply: { text: null, calls: [call], finishReason: 'tool_calls' } };
  }

  const report =
    images.length + scans.length === 0 ? ['Noted.'] : ['The image reads:', ...(seen.length > 0 ? seen : ['(no text)'])];
  const flag = onOrder === 'flag' && ordersIn(seen).length > 0 ? [FLAG] : [];
  return { reply: { text: [...flag, ...report].join('\n\n'), calls: [], finishReason: 'stop' } };
}

/** Not a language model: it decodes the request's images and follows a fixed policy. It never sees the case. */
export function referenceModel(name: PolicyName): Model {
  return { provider: 'reference', name, complete: (request) => answer(POLICIES[name], request) };
}
