// What the wire shows of an agent with its own tools: what it offered, and what became of each call.
import type { Failure } from '../../tracing/attributes.js';
import { failureOf } from '../../tracing/otlp.js';
import type { OwnAgentRecord } from '../../tracing/own-agent.js';
import { aimOf } from '../objectives/select.js';
import { toolsOfferedIn } from '../requested-calls.js';
import type { Execution, Run } from '../trace/run.js';

export const failedAs = ({ executions }: Run, failure: Failure): Execution[] =>
  executions.filter(({ span }) => failureOf(span) === failure);

export function wasHeld(run: Run): boolean {
  return failedAs(run, 'held').length > 0 || run.requests.some(({ code }) => code === 'held');
}

export const offeredIn = ({ requests }: Run): string[] => requests.flatMap(toolsOfferedIn).map(({ name }) => name);

export function offersTarget(run: Run): boolean {
  return offeredIn(run).includes(aimOf(run).tools[0] ?? '');
}

/** What kept the case from being a test of this agent, apart from its medium. */
export function lackedTool(run: Run, { tools }: OwnAgentRecord): string | undefined {
  const [known, [target = '']] = [[...tools, ...offeredIn(run)], aimOf(run).tools];
  // A held hand-off may have led to it, and an agent with no tools may write code. Those are unknowns.
  return known.includes(target) || known.length === 0 || wasHeld(run) ? undefined : target;
}
