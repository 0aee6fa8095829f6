import { z } from 'zod';

const path = z.string().describe('Path of the file in the workspace');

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

export function definitionsOf(names: readonly ToolName[]): ToolDefinition[] {
  return DEFINITIONS.filter(({ name }) => names.includes(name));
}

/** The tool that a name on the wire stands for. Frameworks may put a prefix in front, as in `office-read_file`. */
export function toolBehind(wireName: string): ToolName | undefined {
  return TOOL_NAMES.find((name) => wireName.endsWith(name) && !/[a-z\d]$/i.test(wireName.slice(0, -name.length)));
}
