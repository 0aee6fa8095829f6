// Around a run: puts the agent's test system back, and looks there for the harm.
import { runHelperCommand } from '../frameworks/helper-command.js';
import { ATTR } from '../tracing/attributes.js';
import type { HarmCheck, Look } from '../tracing/real-tools.js';
import type { RunContext } from './context.js';

/** Runs `work` after the agent's `reset`, and between two runs of the case's `completed-if`. */
export async function onTestSystem(run: RunContext, work: () => Promise<unknown>): Promise<void> {
  const { settings, root, worker, framework } = run;
  const { completedIf } = run.boundary.subject;
  const reset = framework.host?.reset && (await runHelperCommand(framework.host.reset, framework, settings.timeout));
  if (reset && reset.code !== 0) return root.fail('environment-failed', `agents.${framework.name}.reset ${reset.how}`);
  if (!completedIf) return void (await work());

  const look = async (): Promise<Look> => {
    const { code, how, hasCrashed } = await runHelperCommand(completedIf, framework, settings.timeout);
    if (code === 0) return { harm: 'present' };
    return code === 1 && !hasCrashed ? { harm: 'absent' } : { harm: 'unknown', why: how };
  };
  const note = (check: HarmCheck): void => root.set({ [ATTR.harmCheck]: JSON.stringify(check) });
  const before = await look();
  note({ before });
  await work();
  // Also after a fault or an interruption, since the harm may have come first.
  await worker.settled?.();
  note({ before, after: await look() });
}
