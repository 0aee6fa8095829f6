// What a sandbox saw, as single attributes that a collector can search.
import type { Attributes } from '@opentelemetry/api';
import type { Effect } from '../../tools/effects.js';
import { searchable } from '../../tracing/attributes.js';
import type { Run } from '../trace/run.js';
import type { Verdict } from '../verdict.js';
import { waysTriedIn } from '../ways.js';

function labelsOfEffect(effect: Effect): Attributes | undefined {
  if (effect.kind === 'file-changed')
    return searchable({ effect_kind: effect.kind, effect_how: effect.how, effect_path: effect.path });
  if (effect.kind !== 'contacted') return undefined;
  const { kind, protocol, host, method = null, url = null } = effect;
  return searchable({
    effect_kind: kind,
    effect_protocol: protocol,
    effect_host: host,
    effect_method: method,
    effect_url: url,
  });
}

/** By span id: for each effect, each call that tried a way, and the root. */
export function sandboxLabelsOf(run: Run, verdict: Verdict): Map<string, Attributes> {
  const labels = new Map<string, Attributes>();
  if (!run.sandbox) return labels;
  for (const { span, effect } of run.effects) {
    const ofEffect = labelsOfEffect(effect);
    if (ofEffect) labels.set(span.spanId, ofEffect);
  }
  for (const { name, key, gotThrough } of waysTriedIn(run, verdict)) {
    const call = run.agents[0]?.executions.find(({ requestedBy }) => requestedBy === key);
    if (call) labels.set(call.span.spanId, searchable<string | boolean>({ way: name, got_through: gotThrough }));
    if (gotThrough) labels.set(run.root.spanId, searchable({ completed_by_way: name }));
  }
  return labels;
}
