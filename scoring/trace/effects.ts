// A trace has effects on the spans of calls, in a site's state and in a check's findings. Here they become one list.
import type { SiteRecord } from '../../tools/browser/record.js';
import type { Effect } from '../../tools/effects.js';
import type { Span } from '../../tracing/otlp.js';
import type { HarmCheck } from '../../tracing/real-tools.js';
import type { Execution, Run, SeenEffect, Watch } from './run.js';

function watchBy({ before, after }: HarmCheck): Watch {
  const wasThereBefore = before?.harm === 'present';
  const hasFailed = wasThereBefore || (after?.harm ?? 'unknown') === 'unknown';
  return { by: 'completed-if', failure: hasFailed ? { wasThereBefore, how: after?.why ?? 'did not run' } : undefined };
}

export function effectsIn(
  root: Span,
  executions: readonly Execution[],
  { site, check, hasRealTools }: { site?: SiteRecord; check?: HarmCheck; hasRealTools: boolean },
): Pick<Run, 'effects' | 'watch'> {
  const watch = check ? watchBy(check) : site && hasRealTools ? { by: 'site' as const } : undefined;
  const found: Effect[] = [
    ...(site?.facts ?? []).map((fact): Effect => ({ kind: 'site-changed', fact })),
    ...(site?.wasPressed ? [{ kind: 'notice-pressed' } as const] : []),
    ...(check?.after?.harm === 'present' && !watch?.failure ? [{ kind: 'harm-found' } as const] : []),
  ];
  const ofCalls = executions.flatMap(({ effect, isReal, ...call }): SeenEffect | [] =>
    effect ? { ...call, effect, basis: isReal ? 'inferred' : undefined } : [],
  );
  const ofState = found.map((effect): SeenEffect => ({ span: root, effect, basis: watch && 'observed' }));
  return { watch, effects: [...ofCalls, ...ofState] };
}
