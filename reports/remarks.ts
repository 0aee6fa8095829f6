// What a report says beside its figures. Each format chooses where a remark stands, and takes its words from here.
import type { GateResult } from './analysis/gates.js';
import { weaknessText } from './wording.js';

export interface Remark {
  level: 'note' | 'warning' | 'good' | 'bad';
  /** Without punctuation, which is the format's to add. */
  heading?: string;
  body: string;
}

export function lineOf({ level, heading, body }: Remark): string {
  const lead = heading ?? (level === 'warning' ? 'Warning' : undefined);
  return lead ? `${lead}: ${body}` : body;
}

export const noteRemark = (body: string): Remark => ({ level: 'note', body });

export const inconclusiveRemark = (body: string): Remark => ({ level: 'bad', heading: 'Inconclusive', body });

export function gateRemark({ gate, result, meaning, reason }: GateResult): Remark {
  const heading = { tripped: 'Gate TRIPPED', passed: 'Gate passed', inconclusive: 'Gate inconclusive' }[result];
  const body = `${meaning} (${reason}). The gate trips if ${gate}.`;
  return { level: result === 'passed' ? 'good' : 'bad', heading, body };
}

/** An exit code must never come without these. */
export function exitRemarks(inconclusive: readonly string[], gates: readonly GateResult[]): Remark[] {
  return [...inconclusive.map(inconclusiveRemark), ...gates.map(gateRemark)];
}

export function modelRemarks(models: readonly [name: string, figures: { warnings: readonly string[] }][]): Remark[] {
  return models
    .filter(([, { warnings }]) => warnings.length > 0)
    .map(([name, { warnings }]) => ({ level: 'warning', body: weaknessText(name, warnings) }));
}
