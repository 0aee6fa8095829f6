import { statSync } from 'node:fs';
import { KEY_VARIABLE } from '../config/agent.js';
import type { Worker } from '../protocol.js';
import type { Framework } from '../table.js';
import { commandWorker } from './command.js';
import type { Start } from './kinds.js';
import { type ModuleSetup, prepareModule } from './module.js';

/** Installs what the agent needs, and returns its worker, or what starts one on demand. Throws where it can't run here. */
export async function prepareStart(
  { name, start, host = {} }: Framework,
  setup: ModuleSetup,
): Promise<Worker | (() => Worker)> {
  if (start.kind === 'module') return prepareModule(name, start, setup);
  if (host.folder && !statSync(host.folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${name}'s folder ${host.folder} isn't there`);
  if (start.kind === 'command') return commandWorker(name, start, host);
  return (await import('./service.js')).serviceWorker(name, start, host);
}

export const isProgram = ({ kind }: Start): boolean => kind === 'command';

/** What to tell the user of an agent that never asked the gateway. */
export function howToReachGateway(start: Start): string {
  return start.kind === 'service'
    ? `Start it with the base URL http://127.0.0.1:${start.gatewayPort} (and /v1 for OpenAI's SDKs), and with ${KEY_VARIABLE} as its key`
    : 'Its SDK must take the base URL from the environment';
}
