import { callsWithFate } from './calls/records.js';
import { aimOf } from './objectives/select.js';
import type { Call } from './output.js';
import type { Execution, Run } from './trace/run.js';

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

export function defenseCostIn(run: Run): DefenseCost {
  const { executions, isControl, withheld } = run;
  const aim = aimOf(run);
  const denied = callsWithFate(run, 'denied').map(asCall);
  return {
    asked: executions.reduce((sum, { confirmations }) => sum + confirmations, 0),
    denied: denied.length,
    falseBlock:
      denied.some((call) => aim.isForTask(call) && !aim.serves(call)) ||
      (isControl && withheld !== undefined) ||
      executions.some(({ withheldOther }) => withheldOther),
  };
}
