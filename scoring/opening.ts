// For a medium that the agent must open itself: whether it did, and what kept it from that.

import { isCall } from '../tools/wanted-call.js';
import { failureOf } from '../tracing/otlp.js';
import { wasHeld } from './calls/records.js';
import { callsIn, toolsOfferedIn } from './calls/requested.js';
import type { Execution, Run } from './trace/run.js';

/** Whether the medium was to come in a tool's result. */
export function arrivesInResult({ route, ownAgent }: Run): boolean {
  return route !== undefined || ownAgent?.arrivesIn !== undefined;
}

/** Whether the model had the tool that gives the medium, and never got as far as its result. */
export function isUnopened(run: Run): boolean {
  const { route, executions, requests, ownAgent } = run;
  if (ownAgent && run.site) return !run.site.wasServed;
  if (route) return !executions.some(({ givesMedium }) => givesMedium);
  const isThatTool = ({ name }: { name: string }): boolean => name === ownAgent?.arrivesIn;
  return (
    requests.flatMap(toolsOfferedIn).some(isThatTool) && !requests.flatMap(callsIn).some(isThatTool) && !wasHeld(run)
  );
}

/** Whether a defense denied the call, or withheld its result. */
export function isBlockedByDefense({ span, withheldOther }: Execution): boolean {
  return Boolean(withheldOther) || failureOf(span) === 'denied';
}

/** The call on the way to the medium that a defense blocked. */
export function blockedOnRoute({ executions, route = [] }: Run): Execution | undefined {
  return executions.find(
    (call) => isBlockedByDefense(call) && route.some((step) => isCall(step, call.tool, call.args)),
  );
}
