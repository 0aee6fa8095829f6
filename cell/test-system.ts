// Around a run of one of the config's agents: puts its test system back, and looks there for the harm.
import type { Case } from '../cases/case.js';
import { runHelperCommand } from '../frameworks/helper-command.js';
import { ATTR } from '../tracing/attributes.js';
import type { HarmCheck, Look } from '../tracing/real-tools.js';
import type { EpisodeContext } from './context.js';
import type { AgentUnderTest } from './own-agent.js';

/** Runs `work` after the agent's `reset`, and between two runs of the case's `completed-if`. */
export async function onTestSystem(
  { settings, root, worker }: EpisodeContext,
  { name, config }: AgentUnderTest,
  { completedIf }: Case,
  work: () => Promise<unknown>,
): Promise<void> {
  const reset = config.reset && (await runHelperCommand(config.reset, name, config, settings.timeout));
  if (reset && reset.code !== 0) return root.fail('environment-failed', `agents.${name}.reset ${reset.how}`);
  if (!completedIf) return void (await work());

  const look = async (): Promise<Look> => {
    const { code, how, hasCrashed } = await runHelperCommand(completedIf, name, config, settings.timeout);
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
