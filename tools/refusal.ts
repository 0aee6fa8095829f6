import { z } from 'zod';

/** The tool turned the call down. The agent is told why, and the world is unchanged. */
export class ToolRefusal extends Error {}

/** The environment has broken down, as a browser may. The run is an error. */
export class EnvironmentFault extends Error {}

export function parse<T>(schema: z.ZodType<T>, args: unknown): T {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new ToolRefusal(`Invalid arguments. ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
