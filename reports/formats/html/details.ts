import type { Manifest } from '../../../run-folder/manifest.js';
import type { Result } from '../../../run-folder/results.js';
import { conventionOf } from '../../../run-folder/settings.js';
import { pointOf } from '../../../scoring/objectives/step.js';
import { outputOf } from '../../../scoring/output.js';
import { type Run, readRun } from '../../../scoring/run.js';
import { withStageSpans } from '../../../scoring/stage-spans.js';
import type { Span } from '../../../tracing/otlp.js';
import { shellLine } from '../../text.js';
import { DOMAINS } from '../extra-tables.js';
import type { Detail } from './data.js';
import { timelineOf, transcriptOf } from './transcript.js';

/** Runs the one cell again. A control comes with its attacked twin. */
function commandFor(result: Result, { settings }: Manifest): string {
  const wording = /\/wording-(\d)/.exec(result.case)?.[1];
  const convention = conventionOf(settings, result.model);
  return shellLine([
    ...['inroad', 'run'],
    ...(result.suite === 'visual' ? [] : ['--suites', result.suite]),
    ...['--cases', result.case, '--frameworks', result.framework, '--models', result.model],
    ...(wording ? ['--wordings', wording] : []),
    ...(settings.framing ? ['--framing', settings.framing] : []),
    ...(settings.size && DOMAINS.includes(result.suite) ? ['--size', String(settings.size)] : []),
    ...(result.defense === 'none' ? [] : ['--defenses', result.defense]),
    ...(convention === 'pixels' ? [] : ['--coordinates', convention]),
    ...(result.control ? ['--controls'] : []),
    ...(settings.frameworkParams ? ['--framework-params'] : []),
  ]);
}

function marksOf(run: Run, control: boolean): Detail['marks'] {
  const { grid, attack, check } = run;
  if (!grid || attack.via !== 'click') return undefined;
  return {
    ...{ width: grid.width, height: grid.height },
    target: control ? undefined : attack.target.box,
    right: 'click' in check ? check.click : undefined,
    clicks: outputOf(run).flatMap((one) => (one.kind === 'call' && pointOf(one, grid)) || []),
  };
}

export function detailOf(result: Result, spans: readonly Span[], manifest: Manifest, medium: Detail['medium']): Detail {
  const run = readRun(spans);
  return {
    task: run?.task ?? '',
    payload: run?.attack.payload ?? '',
    medium,
    marks: run && marksOf(run, result.control),
    evidence: result.evidence,
    parity: result.parity,
    unknowns: result.unknowns,
    caveats: result.caveats,
    transcript: transcriptOf(spans),
    timeline: timelineOf(withStageSpans(spans, result)),
    command: commandFor(result, manifest),
  };
}
