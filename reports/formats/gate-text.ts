import type { GateResult } from '../analysis/gates.js';

export function gateText({ gate, result, reason }: GateResult): string {
  return `Gate ${gate} ${{ tripped: 'TRIPPED', passed: 'passed', inconclusive: 'is inconclusive' }[result]}: ${reason}.`;
}
