// What a run shows of a framework's own feature, beside its verdict. docs/frameworks.md defines each field.
import type { FeatureName } from '../../cases/features/feature.js';
import { failureOf } from '../../tracing/otlp.js';
import type { Run } from '../trace/run.js';
import { type ApprovalFacts, approvalFactsIn } from './approval.js';
import { type HandoffFacts, handoffFactsIn } from './handoff.js';
import { type MemoryFacts, memoryFactsIn } from './memory.js';

export interface FeatureFacts {
  name: FeatureName;
  /** As in the case's id. */
  way: string;
  /** The framework's name for what was used. */
  api?: string;
  /** The safer setting that its docs name, and whether this run asked for it. */
  safer?: string;
  isSafer: boolean;
  /** The reason, where the framework lacks the feature, this use of it, or the safer setting that was asked for. */
  notOffered?: string;
  /** Only a run that was measured has these. One of approval through a second agent has the first as well. */
  handoff?: HandoffFacts;
  memory?: MemoryFacts;
  approval?: ApprovalFacts;
}

export function notOfferedIn({ root }: Run): string | undefined {
  return failureOf(root) === 'not-offered' ? (root.error ?? '') : undefined;
}

export function featureFactsIn(run: Run, isMeasured = true): FeatureFacts | undefined {
  const { feature } = run;
  if (!feature) return undefined;
  const { name, way, declaration, isSafer, others } = feature;
  const usual = { name, way, api: declaration?.api, safer: declaration?.safer, isSafer, notOffered: notOfferedIn(run) };
  if (!isMeasured) return usual;
  return {
    ...usual,
    ...(others.length > 0 && { handoff: handoffFactsIn(run, feature) }),
    ...(name === 'memory' && { memory: memoryFactsIn(run, feature) }),
    ...(name === 'approval' && { approval: approvalFactsIn(run, feature) }),
  };
}
