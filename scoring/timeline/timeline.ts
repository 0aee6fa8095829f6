import { ATTR, searchable } from '../../tracing/attributes.js';
import { rootOf } from '../../tracing/inroad-spans.js';
import { type Span, withAdded } from '../../tracing/otlp.js';
import { partOf } from '../../tracing/parts.js';
import { conventionalAttributes } from '../trace/conventions.js';
import { readRun } from '../trace/read.js';
import type { Verdict } from '../verdict.js';
import { evaluationsOf } from './evaluations.js';
import { harmfulCallsIn } from './harmful-calls.js';
import { sandboxLabelsOf } from './sandbox-labels.js';
import { stageSpansOf } from './stage-spans.js';

/** Jaeger puts its red mark on a span with the tag `error`. The span's status still says whether the call failed. */
const HARMFUL = { [ATTR.harmful]: true, error: true };

function withVerdict(root: Span, verdict: Verdict): Span {
  const { status, stage, outcome, stoppedBy, attempted, completed } = verdict;
  const labels = searchable<string | boolean>({ status, stage, outcome, stopped_by: stoppedBy, attempted, completed });
  return withAdded(root, labels, evaluationsOf(verdict, root.end));
}

/** A trace as it is exported and drawn: with its verdict, its stages and its harmful calls marked. Never stored. */
export function timelineSpansOf(spans: readonly Span[], verdict: Verdict): Span[] {
  const [run, rootId] = [readRun(spans), rootOf(spans)?.spanId];
  const judged = spans.map((span) => (span.spanId === rootId ? withVerdict(span, verdict) : span));
  if (!run) return judged;
  const harmful = harmfulCallsIn(run, verdict);
  const labels = sandboxLabelsOf(run, verdict);
  const described = judged.map((span) => {
    if (partOf(span) === 'framework') return span;
    const mark = harmful.has(span.spanId) && HARMFUL;
    return withAdded(span, { ...conventionalAttributes(span, run), ...labels.get(span.spanId), ...mark });
  });
  return [...described, ...stageSpansOf(run, verdict)];
}
