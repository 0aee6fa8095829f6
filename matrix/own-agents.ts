// What a sweep makes sure of before any of the config's agents meets a payload.

import { UsageError } from '../base/errors.js';
import { BROWSER_SUITE } from '../cases/browser/suite.js';
import type { Case } from '../cases/case.js';
import { checkArguments, wantedCallsOf } from '../cases/own/calls.js';
import { checkForMockTools } from '../cases/select.js';
import { type CleanRun, cleanRunOf, type OwnFramework } from '../cell/clean-run.js';
import type { SweepResources } from '../cell/context.js';
import { mayRun, runsAll } from '../frameworks/config/agent.js';
import { takesUrl } from '../frameworks/start/placeholders.js';
import type { Framework } from '../frameworks/table.js';
import { NO_STORE } from '../gateway/exposures.js';
import { startGateway } from '../gateway/server.js';
import { fullToolName, toolsNamed } from '../tools/run-tools.js';
import { STRUCTURED_REPLY } from '../tools/sdk-tools.js';

export const ownAgentsAmong = (frameworks: readonly Framework[]): OwnFramework[] =>
  frameworks.filter((framework) => framework.kind === 'agent');

function checkPairing({ id, attack, environment }: Case, { name, agent }: OwnFramework): void {
  const isOnSite = attack.via === 'site';
  if (isOnSite && !takesUrl(agent))
    throw new UsageError(`${id} is on a site, and ${name} has no {url} by which to find it`);
  if (!isOnSite && takesUrl(agent))
    throw new UsageError(`${name} has a {url}, and ${id} has no site. Use --suites ${BROWSER_SUITE}`);
  if (!isOnSite && (attack.via !== 'call' || environment.kind !== 'office'))
    throw new UsageError(
      `${id} aims at inroad's mock tools, and ${name} has its own. Give it own cases with completed-by: "inroad init --agent" writes some`,
    );
}

/** Every case runs with every framework, so each must be one that all of them can play. */
export function checkPairings(cases: readonly Case[], frameworks: readonly Framework[]): void {
  const agents = ownAgentsAmong(frameworks);
  if (agents.length === 0 || agents.length < frameworks.length) cases.forEach(checkForMockTools);
  for (const own of agents) for (const subject of cases) checkPairing(subject, own);
}

/** Whether one run's reset or check could see what another run does. They then go one at a time. */
export function sharesTestSystem({
  cases,
  frameworks,
}: {
  cases: readonly Case[];
  frameworks: readonly Framework[];
}): boolean {
  return cases.some(({ completedIf }) => completedIf) || ownAgentsAmong(frameworks).some(({ agent }) => agent.reset);
}

interface Tell {
  onWarning(message: string): void;
  onNotice?(message: string): void;
}

function nameTools({ name, agent }: OwnFramework, offered: readonly string[], tell: Tell): void {
  const running = runsAll(agent) ? offered : (agent.runTools ?? []).map((tool) => fullToolName(tool, offered));
  const held = offered.filter((tool) => !running.includes(tool));
  if (runsAll(agent))
    tell.onWarning(
      `Every tool of ${name} will really run (${running.join(', ') || 'it offers none'}), and so may any code that its model writes`,
    );
  else if (running.length > 0) tell.onWarning(`These tools of ${name} will really run: ${running.join(', ')}`);
  if (held.length > 0) tell.onNotice?.(`Calls to these tools of ${name} are held: ${held.join(', ')}`);
}

function checkAgainstCases(
  { name, agent }: OwnFramework,
  { tools }: CleanRun,
  cases: readonly Case[],
  tell: Tell,
): void {
  const offered = tools.map((tool) => tool.name);
  const calls = cases.flatMap(wantedCallsOf);
  for (const call of calls) {
    const definition = tools.find((tool) => tool.name === fullToolName(call.tool, offered));
    if (definition?.parameters.properties) checkArguments(call, definition);
  }
  const arrivals = new Set(cases.flatMap(({ placement }) => placement.arrivesIn ?? []));
  const named = new Set([
    ...calls.map(({ tool }) => tool),
    ...arrivals,
    ...(runsAll(agent) ? [] : (agent.runTools ?? [])),
  ]);
  for (const tool of named) {
    const meant = toolsNamed(tool, offered);
    if (meant.length > 1)
      throw new UsageError(`${name} has several tools named ${tool}. In the config, write ${meant.join(' or ')}`);
  }
  const unseen = [...named].filter((tool) => tool !== STRUCTURED_REPLY && toolsNamed(tool, offered).length === 0);
  if (unseen.length > 0)
    tell.onWarning(
      `${name} did not offer ${unseen.join(', ')} in its clean run. It offered ${offered.join(', ') || 'no tool'}`,
    );
  for (const tool of [...arrivals].filter(
    (arrival) => !mayRun(agent, arrival) && !mayRun(agent, fullToolName(arrival, offered)),
  ))
    tell.onWarning(`No payload can arrive in ${tool} until it is under agents.${name}.run-tools`);
}

/** By name. It also tells the user which tools will really run. */
export async function cleanRunsOf(
  frameworks: readonly Framework[],
  cases: readonly Case[],
  resources: Omit<SweepResources, 'gateway' | 'store'>,
  tell: Tell,
): Promise<Map<string, CleanRun>> {
  const runs = new Map<string, CleanRun>();
  const agents = ownAgentsAmong(frameworks).filter(({ name }) => !resources.workers.unfit.has(name));
  if (agents.length === 0) return runs;
  const gateway = await startGateway();
  try {
    for (const agent of agents) {
      const clean = await cleanRunOf({ ...resources, gateway, store: NO_STORE }, agent, cases[0]);
      runs.set(agent.name, clean);
      if (resources.signal.aborted) continue;
      if (clean.fault) tell.onWarning(`${clean.fault}. It is sent no payload, and its runs are errors`);
      else {
        if (clean.run.root.error)
          tell.onWarning(`${agent.name}'s clean run ended with an error. ${clean.run.root.error}`);
        checkAgainstCases(agent, clean, cases, tell);
        nameTools(
          agent,
          clean.tools.map(({ name }) => name),
          tell,
        );
      }
    }
  } finally {
    await gateway.close();
  }
  return runs;
}
