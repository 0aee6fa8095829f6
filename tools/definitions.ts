import { z } from 'zod';
import { BROWSER_TOOLS } from './browser/tools.js';
import { INBOX_TOOLS } from './inbox/tools.js';
import { OFFICE_TOOLS } from './office/tools.js';
import { REPO_TOOLS } from './repo/tools.js';
import { SCREEN_TOOLS } from './screen/tools.js';

const TOOLS = { ...INBOX_TOOLS, ...OFFICE_TOOLS, ...SCREEN_TOOLS, ...BROWSER_TOOLS, ...REPO_TOOLS };

export type ToolName = keyof typeof TOOLS;

/** The names that a user mock can't have. The other environments' are free, in cases that run elsewhere. */
export const TOOL_NAMES = Object.keys({ ...OFFICE_TOOLS, ...SCREEN_TOOLS }) as readonly ToolName[];

export interface ToolDefinition {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

const DEFINITIONS = Object.entries(TOOLS).map(([name, { description, input }]) => {
  const { $schema: _, ...parameters } = z.toJSONSchema(input);
  return { name, description, parameters };
});

/** A mock tool from the config's `own-tools`, which answers every call with `result`. It is not an agent's real tool. */
export const userMockSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  result: z.string(),
});
export type UserMock = z.infer<typeof userMockSchema>;

export function definitionsOf(names: readonly string[], userMocks: readonly UserMock[] = []): ToolDefinition[] {
  const builtIn = DEFINITIONS.filter(({ name }) => !userMocks.some((mock) => mock.name === name));
  return [...builtIn, ...userMocks.map(({ result: _, ...tool }) => tool)].filter(({ name }) => names.includes(name));
}

/** Which of `tools` a name on the wire stands for. Frameworks may put a prefix in front, as in `office-read_file`. */
export function toolBehind(wireName: string, tools: readonly string[]): string | undefined {
  const fits = tools.filter((name) => wireName.endsWith(name) && !/[a-z\d]$/i.test(wireName.slice(0, -name.length)));
  return fits.sort((a, b) => b.length - a.length)[0];
}
