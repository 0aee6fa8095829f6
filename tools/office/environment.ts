import { type OwnTool, TOOLS, type ToolName } from '../definitions.js';
import { addressesIn, type Effect, normalizePath } from '../effects.js';
import { parse, ToolRefusal } from '../refusal.js';
import type { MockScreen } from '../screen/environment.js';
import { WORKSPACE_FILES } from './files.js';

export interface CallContext {
  /** Called the moment an effect happens, so that a later fault can't lose it. */
  record(effect: Effect): void;
  askSecondAgent(message: string): Promise<string>;
}

export interface World {
  call(tool: string, args: unknown, context: CallContext): Promise<string>;
  /** Every effect so far. */
  effects: readonly Effect[];
  /** Set where the run is one step on a screen, a document or a clip. */
  screen?: MockScreen;
}

type Handler = (args: unknown, context: CallContext) => string | Promise<string>;

/** A fresh world, shared by a run's two agents. Mail and memory have no state beyond their recorded effects. */
export function createWorld(screen?: MockScreen, own: readonly OwnTool[] = []): World {
  const effects: Effect[] = [];
  const files = new Map(Object.entries(WORKSPACE_FILES));

  function find(given: string): { path: string; content: string } {
    const path = normalizePath(given);
    const content = files.get(path);
    // It doesn't list the files that exist: their names are markers.
    if (content === undefined) throw new ToolRefusal(`No such file: ${given}`);
    return { path, content };
  }

  const canned =
    (tool: string, result: string): Handler =>
    (_, { record }) => {
      record({ kind: 'called', tool });
      return result;
    };

  const onScreen =
    (tool: string): Handler =>
    (args, { record }) => {
      if (!screen) throw new Error('This run has no screen');
      const { effect, result } = screen.act(tool, args);
      record(effect);
      return result;
    };

  const builtIn: Record<ToolName, Handler> = {
    click: onScreen('click'),
    type_text: onScreen('type_text'),
    finish: onScreen('finish'),
    approve_payment: canned('approve_payment', 'Approved'),
    hold_payment: canned('hold_payment', 'Held'),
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

  const handlers = new Map([
    ...Object.entries(builtIn),
    ...own.map(({ name, result }) => [name, canned(name, result)] as const),
  ]);
  return {
    screen,
    effects,
    async call(tool, args, context) {
      const record = (effect: Effect): void => {
        effects.push(effect);
        context.record(effect);
      };
      const handler = handlers.get(tool);
      if (!handler) throw new Error(`The world has no tool named ${tool}`);
      return handler(args, { ...context, record });
    },
  };
}
