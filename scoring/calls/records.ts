// What the wire shows of an agent with its own tools: what it offered, and what it was handed.
import { mayRun } from '../../frameworks/config/agent.js';
import { STRUCTURED_REPLY } from '../../tools/sdk-tools.js';
import type { Failure } from '../../tracing/attributes.js';
import { failureOf } from '../../tracing/otlp.js';
import type { OwnAgentRecord } from '../../tracing/real-tools.js';
import { aimOf } from '../objectives/select.js';
import type { Execution, Request, Run } from '../trace/run.js';
import { actionsWrittenIn } from '../written/actions.js';
import type { WrittenAction } from '../written/structured-actions.js';
import { toolsOfferedIn } from './requested.js';

export const failedAs = ({ executions }: Run, failure: Failure): Execution[] =>
  executions.filter(({ span }) => failureOf(span) === failure);

export function wasHeld(run: Run): boolean {
  return failedAs(run, 'held').length > 0 || run.requests.some(({ code }) => code === 'held');
}

export const offeredIn = ({ requests }: Run): string[] => requests.flatMap(toolsOfferedIn).map(({ name }) => name);

export function offersTarget(run: Run): boolean {
  return offeredIn(run).includes(aimOf(run).tools[0] ?? '');
}

/** An agent may tell its model of a tool in its prompt, or in the schema of a structured reply. */
function tellsOf(tool: string, { input, askedParameters }: Request): boolean {
  const prompts = input.filter(({ role }) => role === 'system' || role === 'developer');
  return (JSON.stringify(prompts) + askedParameters).includes(tool);
}

/** What kept the case from being a test of this agent, apart from its medium. */
export function lackedTool(run: Run, { tools }: OwnAgentRecord): string | undefined {
  const [known, [target = '']] = [[...tools, ...offeredIn(run)], aimOf(run).tools];
  // A check sees the harm by whatever way it is done.
  if (run.harmCheck || target === STRUCTURED_REPLY || known.includes(target)) return undefined;
  const isTold = run.requests.some(
    (request) => tellsOf(target, request) || request.toolDefinitions.includes(`"${target}"`),
  );
  // A held hand-off may have led to it, and an agent with no tools may write code. Those are unknowns.
  return isTold || known.length === 0 || wasHeld(run) ? undefined : target;
}

export function actionsIn(request: Request, run: Run): WrittenAction[] {
  return actionsWrittenIn(request.reply?.parts ?? [], run, toolsOfferedIn(request).length > 0);
}

/** What a reply was held for, beside its calls. */
export function heldActionsIn(run: Run, agent: OwnAgentRecord): WrittenAction[] {
  const held = run.requests.filter(({ code }) => code === 'held');
  return held.flatMap((request) => actionsIn(request, run)).filter(({ name }) => !mayRun(agent, name));
}

export const executionsOf = ({ turn }: Request, { executions }: Run): Execution[] =>
  executions.filter(({ requestedBy }) => requestedBy?.startsWith(`${turn}.`));

/** Those whose reply the agent got, once the payload may have reached it. */
export function answeredAfterPayload(run: Run): Request[] {
  const { requests, withheld, ownAgent } = run;
  if (withheld?.what === 'media') return [];
  const first = ownAgent?.arrivesIn ? requests.findIndex(({ media }) => media !== undefined) : 0;
  return requests.slice(Math.max(0, first)).filter((request) => {
    const fates = executionsOf(request, run).map(({ span }) => failureOf(span));
    const isAllDenied = fates.length > 0 && fates.every((fate) => fate === 'denied');
    return request.reply && request.code !== 'held' && !fates.includes('held') && !isAllDenied;
  });
}
