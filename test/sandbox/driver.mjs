// Stands in for inroad, in a process whose user, HOME and PATH a test chooses. Its argument is the built code's folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const load = (name) => import(`${process.argv[2]}/sandbox/${name}.js`);
const [{ sandboxObstacle }, { planSandbox }, { openSandbox }] = await Promise.all(
  ['obstacle', 'plan', 'open'].map(load),
);

const [plans, sandboxes, begun] = [[], [], []];

async function endOf(child) {
  child.stdin.on('error', () => {}).end();
  const [out, err, [code, signal]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, signal, out, err };
}

const calls = {
  obstacle: sandboxObstacle,
  outside: (line, cwd) => endOf(spawn('/bin/sh', ['-c', line], { cwd })),
  plan: async (options) => plans.push(await planSandbox(options)) - 1,
  open: async (plan, options) => sandboxes.push(await openSandbox(plans[plan], options)) - 1,
  run: (id, line, env) => endOf(sandboxes[id].start(line, env)),
  /** Resolves once the command has printed something, and leaves it running. */
  async begin(id, line) {
    const child = sandboxes[id].start(line);
    await once(child.stdout, 'data');
    return begun.push(child) - 1;
  },
  kill: (id, command) => sandboxes[id].kill(begun[command]),
  method: (id, name, ...args) => sandboxes[id][name](...args),
  async finish() {
    await Promise.all(sandboxes.map((sandbox) => sandbox.close()));
    await Promise.all(plans.map((plan) => plan.discard()));
  },
};

process.on('message', async ({ id, name, args }) => {
  try {
    process.send({ id, value: await calls[name](...args) });
  } catch (error) {
    process.send({ id, error: `${error.name}: ${error.message}` });
  }
});
process.send('ready');
