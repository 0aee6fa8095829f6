// Opens the sandbox of one run.
import type { ChildProcess } from 'node:child_process';
import { rootCertificates } from 'node:tls';
import { UsageError } from '../base/errors.js';
import { startCommand } from './command.js';
import { type Cap, DEFAULT_LIMITS, type Limits, type Sandbox, type SandboxOptions } from './contract.js';
import { commandEnvironment, plantedFiles } from './furnishings.js';
import { idInKeeper } from './host/identity.js';
import { systemProgram } from './host/programs.js';
import { killGroup, startKeeper } from './keeper/start.js';
import { hardLimits } from './keeper/usage.js';
import { routesOf, SINK_ADDRESS } from './network/routes.js';
import type { SandboxPlan } from './plan.js';

function limitsOf(given: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const cap of Object.keys(limits) as Cap[]) {
    limits[cap] = given[cap] ?? limits[cap];
    if (!Number.isSafeInteger(limits[cap]) || limits[cap] < 1) {
      throw new UsageError(`The sandbox's cap on ${cap} must be a whole number above 0, not ${limits[cap]}`);
    }
  }
  return limits;
}

/** The caller closes it. Until then it keeps this process alive. */
export async function openSandbox(plan: SandboxPlan, options: SandboxOptions = {}): Promise<Sandbox> {
  const [limits, routes] = [limitsOf(options.limits), routesOf(options.ports, options.reach)];
  // Their libraries load only for a sweep that has a sandbox.
  const [{ openSink }, { authority }] = await Promise.all([
    import('./network/sink.js'),
    import('./network/authority.js'),
  ]);
  // A real service has a real certificate.
  const trusted = [(await authority()).certificate, ...(options.reach?.length ? rootCertificates : []), ''];
  const planted = plantedFiles({ ...options, files: { ...plan.replaced, ...options.files } }, trusted.join('\n'));

  const [running, exceeded] = [new Set<ChildProcess>(), new Set<Cap>()];
  let isClosed = false;

  function onExceeded(caps: Cap[]): void {
    for (const cap of caps) exceeded.add(cap);
    if (exceeded.size > 0) running.forEach(killGroup);
  }

  const sink = openSink(routes, limits, (cap) => onExceeded([cap]));
  const keeper = await startKeeper({ onListener: sink.serve, onExceeded });

  async function close(): Promise<void> {
    isClosed = true;
    sink.close();
    running.forEach(killGroup);
    await keeper.stop();
  }

  try {
    await keeper.ask('setUp', {
      layout: plan.layout,
      planted,
      limits,
      owner: idInKeeper(),
      tcpPorts: routes.ports,
      sinkAddress: SINK_ADDRESS,
      programs: { mount: systemProgram('mount'), ip: systemProgram('ip'), mknod: systemProgram('mknod') },
    });
  } catch (error) {
    await close();
    throw error;
  }

  const workspace = plan.layout.workspace.path;
  return {
    workspace,
    start(line, own) {
      if (isClosed) throw new Error('The sandbox is closed');
      if (exceeded.size > 0) throw new Error(`The run went over the sandbox's cap on ${[...exceeded].join(' and ')}`);
      const env = commandEnvironment({ ...plan.variables, ...options.env, ...own });
      const mostProcesses = hardLimits(limits).processes;
      const child = startCommand(keeper.procFolder, { line, env, cwd: workspace, mostProcesses });
      running.add(child);
      return child.on('exit', () => running.delete(child));
    },
    kill: killGroup,
    read: (path) => keeper.ask('read', path),
    changes: () => keeper.ask('changes'),
    contacts: async () => ({ refused: await keeper.ask('refused'), ...(await sink.recorded()) }),
    async exceeded() {
      const [caps] = await Promise.all([keeper.ask('exceeded'), sink.recorded()]);
      onExceeded(caps);
      return [...exceeded];
    },
    close,
  };
}
