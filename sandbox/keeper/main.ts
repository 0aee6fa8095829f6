// The keeper: it holds a sandbox's namespaces. When it ends, the kernel kills the rest and frees the files.
// It can read whatever commands write, whatever the mode, and they can't see it. The host is read-only to it.
import { execFileSync } from 'node:child_process';
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { messageOf } from '../../base/errors.js';
import type { Cap } from '../contract.js';
import { listChanges } from './changes.js';
import { buildTree } from './mounts.js';
import type { KeeperMessage, Question, Questions, Setup } from './protocol.js';
import { readInView } from './read.js';
import { meter, refusedCount } from './usage.js';

const WATCH_EVERY_MS = 50;

function send(message: KeeperMessage, listener?: Server | Socket): Promise<void> {
  return new Promise((resolve) => process.send?.(message, listener, {}, () => resolve()));
}

/** A socket stays in the network that it was made in, so inroad can serve there from outside. */
async function handOver(listener: Server | Socket): Promise<void> {
  await once(listener, 'listening');
  await send({ type: 'listener' }, listener);
  listener.close();
}

async function buildNetwork({ programs, sinkAddress, tcpPorts }: Setup): Promise<void> {
  // With the route, every address is this network's own, so a request to a bare address reaches the sink too.
  const input = `address add ${sinkAddress}/32 dev lo\nroute add local 0.0.0.0/0 dev lo\n`;
  execFileSync(programs.ip, ['-batch', '-'], { input, stdio: 'pipe' });
  await handOver(createSocket('udp4').bind(53));
  for (const port of tcpPorts) await handOver(createServer().listen(port));
}

let workspace = '';
let exceeded: () => Cap[] = () => [];

const questions: Questions = {
  async setUp(setup) {
    process.umask(0o022);
    buildTree(setup);
    await buildNetwork(setup);
    workspace = setup.layout.workspace.path;
    exceeded = meter(setup.limits);
    setInterval(() => {
      const caps = exceeded();
      if (caps.length > 0) send({ type: 'exceeded', caps });
    }, WATCH_EVERY_MS);
  },
  read: (path) => readInView(workspace, path),
  changes: listChanges,
  exceeded: () => exceeded(),
  refused: refusedCount,
};

process.on('disconnect', () => process.exit());
process.on('message', async (message: Question | 'stop') => {
  if (message === 'stop') process.exit();
  const { id, name, args } = message;
  try {
    send({ type: 'answer', id, value: await Reflect.apply(questions[name], undefined, args) });
  } catch (error) {
    send({ type: 'answer', id, error: messageOf(error) });
  }
});
