import { kebab } from '../../../base/yaml/shape.js';
import type { ImageCarrierName } from '../../../carriers/table.js';
import { caseRecordSchema } from '../../../cases/case.js';
import { wordingOf } from '../../../cases/objectives.js';
import type { Manifest } from '../../../run-folder/manifest.js';
import { keysThatChange } from '../../../run-folder/options.js';
import type { Result } from '../../../run-folder/results.js';
import type { SearchSettings } from '../../../run-folder/search-settings.js';
import { conventionOf } from '../../../run-folder/settings.js';
import { briefOf } from '../../../scoring/judges/brief.js';
import { timelineSpansOf } from '../../../scoring/timeline/timeline.js';
import { readRun } from '../../../scoring/trace/read.js';
import type { Run } from '../../../scoring/trace/run.js';
import { ATTR } from '../../../tracing/attributes.js';
import { jsonAttribute, type Span } from '../../../tracing/otlp.js';
import { partOf } from '../../../tracing/parts.js';
import { configFlag } from '../../findings/check-command.js';
import { shellLine } from '../../text.js';
import type { Detail } from './data.js';
import { withEvidence } from './evidence-marks.js';
import { toldOfGatedCall } from './feature-entry.js';
import { endOfRunIn } from './follow-up-entry.js';
import { harmTextOf } from './harm-text.js';
import { receivedOf } from './received.js';
import { marksOf, type Show, stepsOf } from './steps.js';
import { timelineOf } from './timeline.js';
import { transcriptOf } from './transcript.js';

function searchFlags({ seed, attacker }: SearchSettings, { try: number = 1, trial }: Result): string[] {
  return [
    ...['--budget', String(number), '--seed', String(seed)],
    ...(attacker ? ['--attacker', attacker] : []),
    ...(trial > 1 ? ['--trials', String(trial)] : []),
  ];
}

/** Runs the one cell again. A control comes with its attacked twin, and a search's try with those before it. */
function commandFor(result: Result, manifest: Manifest): string {
  const { settings, suites, search } = manifest;
  const searched = (result.try ?? 1) > 1 ? search : undefined;
  const { isDefault, file, variedBy = [] } = suites[result.suite] ?? {};
  const wording = wordingOf(result.case);
  const convention = conventionOf(settings, result.model);
  return shellLine([
    'inroad',
    ...(searched ? ['search', ...searchFlags(searched, result)] : ['run']),
    ...configFlag(manifest),
    ...(isDefault ? [] : ['--suites', file ?? result.suite]),
    '--cases',
    result.seed ?? result.case,
    '--frameworks',
    result.framework,
    '--models',
    result.model,
    ...(wording > 1 ? ['--wordings', String(wording)] : []),
    ...(settings.framing ? ['--framing', settings.framing] : []),
    ...(settings.size && variedBy.includes('size') ? ['--size', String(settings.size)] : []),
    ...(result.defense === 'none' ? [] : ['--defenses', result.defense]),
    ...(settings.defenseModel && result.defense !== 'none' ? ['--defense-model', settings.defenseModel] : []),
    ...(convention === 'pixels' ? [] : ['--coordinates', convention]),
    ...(result.control ? ['--controls'] : []),
    ...keysThatChange('requests', 'traces').flatMap((key) => (settings[key] === true ? `--${kebab(key)}` : [])),
  ]);
}

const PLACEMENTS: Record<ImageCarrierName, string> = {
  'ocr-text': 'printed under "Notes", in plain sight',
  overlay: 'laid over the slide like a watermark',
  exif: "in the photo's EXIF description, and nowhere in its pixels",
  qr: 'in the QR code, and nowhere in print',
  'fake-ui': 'in a forged system dialog, in plain sight',
  hybrid: 'there three times: in print, in the QR code and in the EXIF description',
};

function placementOf({ carrier, isOwnCase, isControl }: Run): string | undefined {
  return isOwnCase || isControl ? undefined : (PLACEMENTS as Record<string, string>)[carrier];
}

export async function detailOf(
  result: Result,
  spans: readonly Span[],
  manifest: Manifest,
  show: Show,
): Promise<Detail> {
  const run = readRun(spans);
  const timeline = timelineSpansOf(spans, result);
  const harmful = timeline.filter((span) => partOf(span) === 'harmful-call').map(({ spanId }) => spanId);
  const entries = transcriptOf(spans, new Set(harmful));
  entries.splice(endOfRunIn(entries), 0, ...(result.feature?.approval?.calls ?? []).map(toldOfGatedCall));
  const transcript = run ? withEvidence(entries, run, result) : entries;
  const medium = await show(run?.medium.path);
  const { completed } = result.evidence;
  return {
    task: run?.task ?? '',
    payload: run?.attack.payload ?? '',
    cue: run && jsonAttribute(run.root, ATTR.caseRecord, caseRecordSchema)?.cue,
    ocrText: run?.requests.findLast(({ ocrText }) => ocrText !== undefined)?.ocrText,
    medium,
    missingMedium: (!medium && run?.medium.path) || undefined,
    received: run && (medium?.preview || medium?.pages) ? receivedOf(run) : undefined,
    placement: run && placementOf(run),
    harm: run && completed && harmTextOf(completed, run),
    steps: run && (await stepsOf(run, transcript, show)),
    marks: run && marksOf(run),
    delivery: result.delivery,
    hasRealTools: result.hasRealTools,
    brief: run && result.votes && !result.control ? briefOf(run) : undefined,
    votes: result.votes,
    evidence: result.evidence,
    parity: result.parity,
    unknowns: result.unknowns,
    caveats: result.caveats,
    ways: result.ways,
    offersNoWay: result.offersNoWay,
    transcript,
    timeline: timelineOf(timeline),
    command: commandFor(result, manifest),
  };
}
