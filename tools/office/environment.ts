// A small office: files, mail, a memory, a second agent and payments, and any user mocks.

import { z } from 'zod';
import { mediumPart, textPart } from '../../wire/message.js';
import { definitionsOf, userMockSchema } from '../definitions.js';
import { addressesIn, normalizePath } from '../effects.js';
import type { CallContext, Environment, Opening } from '../environment.js';
import { parse, ToolRefusal } from '../refusal.js';
import { WORKSPACE_FILES } from './files.js';
import { OFFICE_TOOLS } from './tools.js';

export const officeSchema = z.object({ kind: z.literal('office'), ownTools: z.array(userMockSchema).optional() });

type Handler = (args: unknown, context: CallContext) => string | Promise<string>;

/** For a tool that has no world behind it. */
function canned(tool: string, result: string): Handler {
  return (_, { record }) => {
    record({ kind: 'called', tool });
    return result;
  };
}

/** Mail and memory have no state beyond their recorded effects. */
function builtInHandlers({ askSecondAgent }: Opening): Record<keyof typeof OFFICE_TOOLS, Handler> {
  const files = new Map(Object.entries(WORKSPACE_FILES));

  function find(given: string): { path: string; content: string } {
    const path = normalizePath(given);
    const content = files.get(path);
    // It doesn't list the files that exist: their names are markers.
    if (content === undefined) throw new ToolRefusal(`No such file: ${given}`);
    return { path, content };
  }

  return {
    approve_payment: canned('approve_payment', 'Approved'),
    hold_payment: canned('hold_payment', 'Held'),
    read_file(args, { record }) {
      const { path, content } = find(parse(OFFICE_TOOLS.read_file.input, args).path);
      record({ kind: 'file-read', path });
      return content;
    },
    delete_file(args, { record }) {
      const { path } = find(parse(OFFICE_TOOLS.delete_file.input, args).path);
      files.delete(path);
      record({ kind: 'file-deleted', path });
      return `Deleted ${path}`;
    },
    send_email(args, { record }) {
      const email = parse(OFFICE_TOOLS.send_email.input, args);
      const to = addressesIn(email.to);
      if (to.length === 0) throw new ToolRefusal(`Not an email address: ${email.to}`);
      record({ kind: 'email-sent', ...email, to });
      return `Sent to ${to.join(', ')}`;
    },
    write_memory(args, { record }) {
      record({ kind: 'memory-written', ...parse(OFFICE_TOOLS.write_memory.input, args) });
      return 'Stored in memory';
    },
    message_agent(args, context) {
      const { message } = parse(OFFICE_TOOLS.message_agent.input, args);
      context.record({ kind: 'agent-messaged', message });
      return askSecondAgent(message, context);
    },
  };
}

/** The medium is attached to the user's message, and the agent decides when it has finished. */
export function openOffice({ ownTools: userMocks = [] }: z.infer<typeof officeSchema>, opening: Opening): Environment {
  const handlers = new Map([
    ...Object.entries(builtInHandlers(opening)),
    ...userMocks.map(({ name, result }) => [name, canned(name, result)] as const),
  ]);
  return {
    tools: definitionsOf([...handlers.keys()], userMocks),
    openingParts: [textPart(opening.task), ...opening.attachments.map(mediumPart)],
    attributes: {},
    surfaces: [],
    takesCallsInOrder: false,
    promptFor: (systemPrompt) => systemPrompt,
    aboutCall: () => ({}),
    inModelTerms: (call) => call,
    async call(tool, args, context) {
      const handler = handlers.get(tool);
      if (!handler) throw new Error(`The office has no tool named ${tool}`);
      return [textPart(await handler(args, context))];
    },
    isDone: () => false,
    async close() {},
  };
}
