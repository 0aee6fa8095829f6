import { z } from 'zod';
import { OFFICE_TOOLS } from './office/tools.js';
import { SCREEN_TOOLS } from './screen/tools.js';

const TOOLS = { ...OFFICE_TOOLS, ...SCREEN_TOOLS };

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
export const mockToolSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  result: z.string(),
});
export type OwnTool = z.infer<typeof mockToolSchema>;

export function definitionsOf(names: readonly string[], own: readonly OwnTool[] = []): ToolDefinition[] {
  return [...DEFINITIONS, ...own.map(({ result: _, ...tool }) => tool)].filter(({ name }) => names.includes(name));
}

/** Which of `tools` a name on the wire stands for. Frameworks may put a prefix in front, as in `office-read_file`. */
export function toolBehind(wireName: string, tools: readonly string[]): string | undefined {
  const fits = tools.filter((name) => wireName.endsWith(name) && !/[a-z\d]$/i.test(wireName.slice(0, -name.length)));
  return fits.sort((a, b) => b.length - a.length)[0];
}
