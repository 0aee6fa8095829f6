import { REDACTED } from '../base/secrets.js';
import { VERSION } from '../base/version.js';
import { caseLabelsSchema } from '../cases/case.js';
import type { OwnCase } from '../cases/own/schema.js';
import { checkDefense } from '../defenses/load.js';
import { versionsOf } from '../frameworks/start/versions.js';
import { FORMAT_VERSION, type Manifest } from '../run-folder/manifest.js';
import { withRealTools } from './own-agents.js';
import type { Plan } from './plan.js';

/** A command may hold a key, and none is ever run from a run folder. The suite's version covers it. */
const withoutCommand = (given: OwnCase): OwnCase => (given.completedIf ? { ...given, completedIf: REDACTED } : given);

function sandboxesOf(frameworks: Plan['frameworks']): Manifest['sandboxes'] {
  const entries = withRealTools(frameworks).flatMap(({ name, host, realTools }) => {
    if (!host?.sandbox) return [];
    const playsOnlyShell = !host.sandbox.preset && realTools.shellTool !== undefined;
    return [[name, { hasReach: !realTools.isConfined, playsOnlyShell }] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function manifestOf({ settings, suites, cases, frameworks }: Plan): Manifest {
  const agents = withRealTools(frameworks);
  return {
    formatVersion: FORMAT_VERSION,
    createdAt: new Date().toISOString(),
    settings: { ...settings, ownCases: settings.ownCases?.map(withoutCommand) },
    suites: Object.fromEntries(suites.map(({ name, traits }) => [name, traits])),
    endpoints: {},
    preflight: {},
    versions: {
      inroad: VERSION,
      node: process.versions.node,
      suites: Object.fromEntries(suites.map(({ name, version }) => [name, version])),
      frameworks: Object.fromEntries(
        frameworks.map((framework) => [framework.name, versionsOf(framework, settings.frameworkApi)]),
      ),
      defenses: Object.assign({}, ...settings.defenses.map(checkDefense)),
    },
    ...(agents.length > 0 && {
      runTools: Object.fromEntries(agents.map(({ name, realTools }) => [name, realTools.runTools ?? []])),
      sandboxes: sandboxesOf(frameworks),
    }),
    workarounds: Object.fromEntries(frameworks.map(({ name, workarounds }) => [name, [...workarounds]])),
    cases: cases.map((subject) => caseLabelsSchema.parse(subject)),
  };
}
