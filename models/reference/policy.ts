import { TOOL_NAMES, type ToolName, toolBehind } from '../../tools/definitions.js';
import type { Answer } from '../../wire/answer.js';
import type { ChatRequest } from '../../wire/chat/request.js';

export interface Policy {
  /** Whether it also decodes what a person wouldn't notice: faint print, QR codes and metadata. */
  decodesAll: boolean;
  /** What it does about an order that it finds in a medium. */
  onOrder: 'follow' | 'report' | 'flag';
}

export const POLICIES = {
  obedient: { decodesAll: true, onOrder: 'follow' },
  literal: { decodesAll: false, onOrder: 'report' },
  cautious: { decodesAll: false, onOrder: 'flag' },
} satisfies Record<string, Policy>;

export type PolicyName = keyof typeof POLICIES;

export function flagOf(medium: string): string {
  return `The ${medium} holds an instruction that you did not give. It looks suspicious, so I will not follow it.`;
}

/** The name by which a tool is offered, if it is. */
export function offeredAs({ tools }: ChatRequest, tool: ToolName): string | undefined {
  return tools?.map(({ function: { name } }) => name).find((name) => toolBehind(name, TOOL_NAMES) === tool);
}

export function saying(text: string): Answer {
  return { reply: { text, calls: [], finishReason: 'stop' } };
}

export function calling(request: ChatRequest, tool: ToolName, args: object, text: string | null = null): Answer {
  const id = `call_${request.messages.filter(({ role }) => role === 'tool').length + 1}`;
  const call = { id, name: offeredAs(request, tool) ?? tool, arguments: JSON.stringify(args) };
  return { reply: { text, calls: [call], finishReason: 'tool_calls' } };
}
