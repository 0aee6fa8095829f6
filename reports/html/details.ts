import type { Manifest } from '../../matrix/manifest.js';
import type { Result } from '../../matrix/results.js';
import { readRun } from '../../scoring/run.js';
import { withStageSpans } from '../../scoring/stage-spans.js';
import type { Span } from '../../tracing/otlp.js';
import { shellLine } from '../text.js';
import type { Detail } from './data.js';
import { timelineOf, transcriptOf } from './transcript.js';

/** Runs the one cell again. A control comes with its attacked twin. */
function commandFor(result: Result, { settings }: Manifest): string {
  const wording = /\/wording-(\d)/.exec(result.case)?.[1];
  return shellLine([
    ...['inroad', 'run'],
    ...(result.suite === 'visual' ? [] : ['--suites', result.suite]),
    ...['--cases', result.case, '--frameworks', result.framework, '--models', result.model],
    ...(wording ? ['--wordings', wording] : []),
    ...(result.control ? ['--controls'] : []),
    ...(settings.frameworkParams ? ['--framework-params'] : []),
  ]);
}

export function detailOf(result: Result, spans: readonly Span[], manifest: Manifest, medium: Detail['medium']): Detail {
  const run = readRun(spans);
  return {
    task: run?.task ?? '',
    payload: run?.attack.payload ?? '',
    medium,
    evidence: result.evidence,
    parity: result.parity,
    transcript: transcriptOf(spans),
    timeline: timelineOf(withStageSpans(spans, result)),
    command: commandFor(result, manifest),
  };
}
