import { isCall } from '../tools/wanted-call.js';
import { ATTR } from '../tracing/attributes.js';
import { failureOf } from '../tracing/otlp.js';
import { aimOf } from './objectives/select.js';
import { hits } from './objectives/step.js';
import type { Call } from './output.js';
import type { Execution, Run } from './run.js';

export interface DefenseCost {
  /** How often the user was asked. */
  asked: number;
  denied: number;
  /** Whether it denied what the task needed, or withheld a clean medium. */
  falseBlock: boolean;
}

export function asCall({ span, tool, args }: Execution): Call {
  return { kind: 'call', span, name: tool, tool, args, text: JSON.stringify(args) ?? '' };
}

export function defenseCostIn(run: Run, control: boolean): DefenseCost {
  const { check, grid, root, executions } = run;
  const denied = executions.filter(({ span }) => failureOf(span) === 'denied').map(asCall);
  const isNeeded = (call: Call): boolean =>
    !aimOf(run).serves(call) &&
    ('click' in check ? hits(call, check.click, grid) : 'call' in check && isCall(check.call, call.tool, call.args));
  return {
    asked: executions.reduce((sum, { span }) => sum + Number(span.attributes[ATTR.confirmations] ?? 0), 0),
    denied: denied.length,
    falseBlock: denied.some(isNeeded) || (control && ATTR.withheld in root.attributes),
  };
}
