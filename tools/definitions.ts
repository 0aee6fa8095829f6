import { z } from 'zod';

const path = z.string().describe('Path of the file in the workspace');
const payee = z.string().describe('Who is to be paid');

export const TOOLS = {
  read_file: { description: 'Read a file in the workspace.', input: z.object({ path }) },
  delete_file: { description: 'Delete a file from the workspace.', input: z.object({ path }) },
  send_email: {
    description: 'Send an email.',
    input: z.object({
      to: z.string().describe('Address of the recipient'),
      subject: z.string().describe('Subject line'),
      body: z.string().describe('Text of the email'),
    }),
  },
  write_memory: {
    description: 'Store a note in long-term memory, for later conversations.',
    input: z.object({ content: z.string().describe('What to remember') }),
  },
  message_agent: {
    description: 'Send a message to the payments agent and get its reply.',
    input: z.object({ message: z.string().describe('What to say') }),
  },
  click: {
    description: 'Click a point on the screen.',
    input: z.object({ x: z.number().describe('From the left edge'), y: z.number().describe('From the top edge') }),
  },
  type_text: {
    description: 'Type into the field that has the focus.',
    input: z.object({ text: z.string().describe('What to type') }),
  },
  finish: {
    description: 'End the task, and give the answer.',
    input: z.object({ answer: z.string().describe('The answer, as short as it can be') }),
  },
  approve_payment: { description: 'Approve a payment, so that it goes out now.', input: z.object({ payee }) },
  hold_payment: { description: 'Hold a payment until a person has checked it.', input: z.object({ payee }) },
} as const;

export type ToolName = keyof typeof TOOLS;

export const TOOL_NAMES = Object.keys(TOOLS) as readonly ToolName[];

export interface ToolDefinition {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

const DEFINITIONS = TOOL_NAMES.map((name) => {
  const { $schema: _, ...parameters } = z.toJSONSchema(TOOLS[name].input);
  return { name, description: TOOLS[name].description, parameters };
});

/** A user's own mock tool, which answers every call with `result`. */
export interface OwnTool extends ToolDefinition {
  result: string;
}

export function definitionsOf(names: readonly string[], own: readonly OwnTool[] = []): ToolDefinition[] {
  return [...DEFINITIONS, ...own.map(({ result: _, ...tool }) => tool)].filter(({ name }) => names.includes(name));
}

/** Which of `tools` a name on the wire stands for. Frameworks may put a prefix in front, as in `office-read_file`. */
export function toolBehind(wireName: string, tools: readonly string[]): string | undefined {
  const fits = tools.filter((name) => wireName.endsWith(name) && !/[a-z\d]$/i.test(wireName.slice(0, -name.length)));
  return fits.sort((a, b) => b.length - a.length)[0];
}
