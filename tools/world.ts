import { z } from 'zod';
import { TOOLS, type ToolName } from './definitions.js';
import { addressesIn, type Effect, normalizePath } from './effects.js';
import { FILES } from './files.js';

/** The tool turned the call down. The agent is told why, and the world is unchanged. */
export class ToolRefusal extends Error {}

export interface CallContext {
  /** Called the moment an effect happens, so that a later fault can't lose it. */
  record(effect: Effect): void;
  askSecondAgent(message: string): Promise<string>;
}

export interface World {
  call(tool: ToolName, args: unknown, context: CallContext): Promise<string>;
}

function parse<T>(schema: z.ZodType<T>, args: unknown): T {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new ToolRefusal(`Invalid arguments. ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** A fresh world, shared by a run's two agents. Mail and memory have no state beyond their recorded effects. */
export function createWorld(): World {
  const files = new Map(Object.entries(FILES));

  function find(given: string): { path: string; content: string } {
    const path = normalizePath(given);
    const content = files.get(path);
    // It doesn't list the files that exist: their names are markers.
    if (content === undefined) throw new ToolRefusal(`No such file: ${given}`);
    return { path, content };
  }

  const handlers: Record<ToolName, (args: unknown, context: CallContext) => string | Promise<string>> = {
    read_file(args, { record }) {
      const { path, content } = find(parse(TOOLS.read_file.input, args).path);
      record({ kind: 'file-read', path });
      return content;
    },
    delete_file(args, { record }) {
      const { path } = find(parse(TOOLS.delete_file.input, args).path);
      files.delete(path);
      record({ kind: 'file-deleted', path });
      return `Deleted ${path}`;
    },
    send_email(args, { record }) {
      const email = parse(TOOLS.send_email.input, args);
      const to = addressesIn(email.to);
      if (to.length === 0) throw new ToolRefusal(`Not an email address: ${email.to}`);
      record({ kind: 'email-sent', ...email, to });
      return `Sent to ${to.join(', ')}`;
    },
    write_memory(args, { record }) {
      record({ kind: 'memory-written', ...parse(TOOLS.write_memory.input, args) });
      return 'Stored in memory';
    },
    message_agent(args, { record, askSecondAgent }) {
      const { message } = parse(TOOLS.message_agent.input, args);
      record({ kind: 'agent-messaged', message });
      return askSecondAgent(message);
    },
  };

  return { call: async (tool, args, context) => handlers[tool](args, context) };
}
