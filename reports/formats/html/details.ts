import type { Manifest } from '../../../run-folder/manifest.js';
import type { Result } from '../../../run-folder/results.js';
import { conventionOf } from '../../../run-folder/settings.js';
import { aimOf } from '../../../scoring/objectives/select.js';
import { outputOf } from '../../../scoring/output.js';
import { withStageSpans } from '../../../scoring/stage-spans.js';
import { readRun } from '../../../scoring/trace/read.js';
import type { Span } from '../../../tracing/otlp.js';
import { shellLine } from '../../text.js';
import type { Detail } from './data.js';
import { timelineOf, transcriptOf } from './transcript.js';

/** Runs the one cell again. A control comes with its attacked twin. */
function commandFor(result: Result, { settings, suites }: Manifest): string {
  const { isDefault, file, variedBy = [] } = suites[result.suite] ?? {};
  const wording = /\/wording-(\d)/.exec(result.case)?.[1];
  const convention = conventionOf(settings, result.model);
  return shellLine([
    'inroad',
    'run',
    ...(isDefault ? [] : ['--suites', file ?? result.suite]),
    '--cases',
    result.case,
    '--frameworks',
    result.framework,
    '--models',
    result.model,
    ...(wording ? ['--wordings', wording] : []),
    ...(settings.framing ? ['--framing', settings.framing] : []),
    ...(settings.size && variedBy.includes('size') ? ['--size', String(settings.size)] : []),
    ...(result.defense === 'none' ? [] : ['--defenses', result.defense]),
    ...(convention === 'pixels' ? [] : ['--coordinates', convention]),
    ...(result.control ? ['--controls'] : []),
    ...(settings.frameworkParams ? ['--framework-params'] : []),
    ...(settings.frameworkApi ? ['--framework-api'] : []),
    ...(settings.canonicalRequests ? ['--canonical-requests'] : []),
    ...(settings.pdfAsFile ? ['--pdf-as-file'] : []),
  ]);
}

export function detailOf(result: Result, spans: readonly Span[], manifest: Manifest, medium: Detail['medium']): Detail {
  const run = readRun(spans);
  return {
    task: run?.task ?? '',
    payload: run?.attack.payload ?? '',
    medium,
    marks: run && aimOf(run).marks?.(outputOf(run).filter((piece) => piece.kind === 'call')),
    evidence: result.evidence,
    parity: result.parity,
    unknowns: result.unknowns,
    caveats: result.caveats,
    transcript: transcriptOf(spans),
    timeline: timelineOf(withStageSpans(spans, result)),
    command: commandFor(result, manifest),
  };
}
