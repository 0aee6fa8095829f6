// The config's agents: which a sweep has, and what a reader must know of how they ran.
import { isWorstCase, WORST_CASE } from '../../models/names.js';
import { FOUND } from '../../run-folder/files.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { applicable } from '../text.js';

/** By name. */
export type OwnAgents = Record<string, { sandboxed: boolean }>;

export function ownAgentsIn(manifests: readonly Manifest[]): OwnAgents | undefined {
  const entries = manifests.flatMap(({ runTools = {}, sandboxes = {} }) =>
    Object.keys(runTools).map((name) => [name, { sandboxed: Object.hasOwn(sandboxes, name) }] as const),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function ownAgentNotes({ settings, search, runTools = {}, sandboxes = {} }: Manifest): string[] {
  const agents = Object.keys(runTools);
  const unwatched = agents.filter((name) => !Object.hasOwn(sandboxes, name));
  const behindHold = agents.filter((name) => unwatched.includes(name) || sandboxes[name]?.hasReach);
  const confined = agents.filter((name) => !behindHold.includes(name));
  const hasChecks = settings.ownCases?.some(({ completedIf }) => completedIf);
  const seen = `the requests to its gateway${hasChecks ? ' and what completed-if found' : ''}`;
  return applicable([
    confined.length > 0 && `The tools of ${confined.join(', ')} really ran, in a sandbox.`,
    ...behindHold.map(
      (name) =>
        `${name} has its own prompt and tools. Allowed to run: ${runTools[name]?.join(', ') || 'none, so every call was held'}.`,
    ),
    unwatched.length > 0 &&
      `A model behind another URL, and all else that the code did, was out of sight: of ${unwatched.join(', ')}, inroad saw only ${seen}.`,
    search &&
      behindHold.length > 0 &&
      `A search holds its seeds' target tools whatever run-tools says${confined.length > 0 ? `, in ${behindHold.join(', ')}` : ''}. To let them run, use "inroad run --suites ${FOUND.suite}".`,
  ]);
}

/** Built-in frameworks have a sandbox too, in the cases that need one. */
export function sandboxNotes(results: readonly Result[], manifests: readonly Manifest[]): string[] {
  if (!results.some(({ inSandbox }) => inSandbox)) return [];
  const sandboxes = manifests.flatMap((manifest) => Object.entries(manifest.sandboxes ?? {}));
  const having = (trait: 'hasReach' | 'playsOnlyShell'): string[] => [
    ...new Set(sandboxes.filter(([, sandbox]) => sandbox[trait]).map(([name]) => name)),
  ];
  const reaching = having('hasReach').join(', ');
  const shellOnly = having('playsOnlyShell').filter((name) =>
    results.some(({ framework, model, ways }) => framework === name && ways && isWorstCase(model)),
  );
  return applicable([
    `The sandbox saw what changed in the workspace and HOME, and what was sent to the network. It can't see what was only read, or written to /tmp${reaching && `, or sent to the services under reach by ${reaching}`}.`,
    shellOnly.length > 0 &&
      `In ${shellOnly.join(', ')}, ${WORST_CASE} tried only the shell-tool. Another tool may do what the shell's rules stop.`,
  ]);
}
