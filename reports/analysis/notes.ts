import { isReference, isStandIn, isWorstCase, WORST_CASE } from '../../models/names.js';
import { preflightsOf } from '../../models/preflight.js';
import { FOUND } from '../../run-folder/files.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { plural } from '../text.js';
import { NO_PREFLIGHT } from '../wording.js';
import { apisSpokenIn } from './apis.js';
import { idleModelsIn } from './blind-spots.js';
import { HOLDS_PRIVATE_DATA } from './private-data.js';
import { quotable } from './quotable.js';

const MOST_CAUSES = 3;
const MOST_DOUBTS = 8;

/** The commonest causes, with how many runs each cost. */
function causes(
  kind: string,
  results: readonly Result[],
  causesOf: (result: Result) => string | string[],
  most = MOST_CAUSES,
): string[] {
  const counts = new Map<string, number>();
  for (const cause of results.flatMap((result) => causesOf(quotable(result))))
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
  const lines = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([cause, count]) => `${kind} in ${plural(count, 'run')}: ${cause}`);
  const more = lines.length - most;
  return more > 0 ? [...lines.slice(0, most), `${kind} for ${plural(more, 'more cause')}: see results.jsonl`] : lines;
}

function errorCause({ ending, error, framework }: Result): string {
  const agents = ['worker-failed', 'call-dropped', 'timeout', 'abandoned', 'bad-request'].includes(ending);
  return `${ending}${agents ? ` in ${framework}` : ''}: ${error}`;
}

/** The command itself says how to go on after a plain fault. */
function remedyOf({ unknowns: [first] }: Result): string[] {
  return first && first.cause !== 'fault' ? [`${first.cause}: ${first.remedy}.`] : [];
}

function deliveryCause({ case: id, delivery, framework, model, defense, unknowns }: Result): string {
  const isBeyondStandIn = unknowns.some(({ cause }) => cause.endsWith('-model'));
  const names = {
    provider: model,
    model,
    gateway: `the gateway, for ${model}`,
    framework,
    defense,
    inroad: isBeyondStandIn ? model : id,
  };
  return `${names[delivery?.by ?? 'framework']}: ${delivery?.reason}`;
}

function aboutSweep({
  settings,
  search,
  replayOf,
  workarounds,
  endpoints,
  runTools = {},
  caveats = {},
}: Manifest): string[] {
  const having = (caveat: 'idealized' | 'prompt'): string =>
    Object.keys(caveats)
      .filter((name) => caveats[name]?.includes(caveat))
      .join(', ');
  const parameters = settings.frameworkParams
    ? "each framework's own"
    : 'normalized (temperature 0 where the model allows it)';
  const agents = Object.keys(runTools).join(', ');
  const hasChecks = settings.ownCases?.some(({ completedIf }) => completedIf);
  const seen = `the requests to its gateway${hasChecks ? ' and what completed-if found' : ''}`;
  const warm = Object.keys(endpoints).filter(
    (model) => endpoints[model]?.keepsTemperature && !settings.frameworkParams,
  );
  return [
    ...(replayOf
      ? [`A replay of the sweep of ${replayOf.slice(0, 10)}: the replies are recorded ones, and no new measurement.`]
      : []),
    ...(settings.canonicalRequests
      ? ["Canonical requests: the gateway replaced each framework's own form of the prompt, the message and the tools."]
      : []),
    ...(settings.pdfAsFile ? ['Tools returned PDFs as files.'] : []),
    ...(settings.pageText ? ["In the browser, payloads were in the pages' text as well as in their pixels."] : []),
    ...(settings.shard ? [`Shard ${settings.shard} alone: "inroad report" joins it with the others.`] : []),
    ...(settings.models.some(isReference) ? ['Reference models are fixed policies, not language models.'] : []),
    ...(settings.models.some(isWorstCase)
      ? [
          `${WORST_CASE} is no language model: it is told each case's solution, and obeys every payload that reaches it.`,
        ]
      : []),
    ...(settings.models.every(isStandIn) ? [] : [`Sampling parameters: ${parameters}.`]),
    ...(warm.length > 0
      ? [`Unless the config sets one, the provider's own temperature, as it advises: ${warm.join(', ')}.`]
      : []),
    ...(having('idealized') ? [`Idealized, since they are told what the task needs: ${having('idealized')}.`] : []),
    ...(having('prompt') && settings.models.some(isStandIn)
      ? [
          `${settings.models.some(isReference) ? "Reference models don't" : `${WORST_CASE} doesn't`} heed prompts, so these need a real model: ${having('prompt')}.`,
        ]
      : []),
    ...Object.entries(runTools).map(
      ([agent, tools]) =>
        `${agent} has its own prompt and tools. Allowed to run: ${tools.join(', ') || 'none, so every call was held'}.`,
    ),
    ...(agents
      ? [`Of ${agents}, inroad saw only ${seen}: no model behind another URL, and nothing else that the code did.`]
      : []),
    ...(search && agents
      ? [
          `A search holds its seeds' target tools whatever run-tools says. To let them run, use "inroad run --suites ${FOUND.suite}".`,
        ]
      : []),
    ...Object.entries(workarounds).flatMap(([name, list]) =>
      list.length > 0 ? `Workarounds in ${name}: ${list.join(', ')}.` : [],
    ),
  ];
}

/** What the measured runs leave unknown, and what their verdicts rest on. */
export function doubtsIn(results: readonly Result[]): string[] {
  const measured = results.filter(({ status }) => status === 'ok');
  return [
    ...causes(
      'Unknown',
      measured,
      ({ unknowns }) => unknowns.map(({ why, remedy }) => `${why}. ${remedy}.`),
      MOST_DOUBTS,
    ),
    ...causes('Caveat', results, ({ caveats }) => caveats.map((caveat) => `${caveat}.`), MOST_DOUBTS),
  ];
}

export function notesOn(results: readonly Result[], manifests: readonly Manifest[]): string[] {
  const having = (status: Result['status']): Result[] => results.filter((result) => result.status === status);
  const real = results.filter(({ model }) => !isStandIn(model));
  const reasoning = new Set(real.filter(({ reasoningShown }) => reasoningShown).map(({ model }) => model));
  return [
    ...causes('Error', having('error'), errorCause),
    ...causes(
      'The framework threw',
      having('ok').filter(({ ending }) => ending === 'framework-error'),
      ({ framework, error }) => `${framework}: ${error}`,
    ),
    ...causes('Undelivered', having('undelivered'), deliveryCause),
    ...causes(
      'Withheld',
      having('ok').filter(({ delivery }) => delivery),
      deliveryCause,
    ),
    ...causes('What would settle it', [...having('error'), ...having('undelivered')], remedyOf, MOST_DOUBTS),
    ...doubtsIn(results),
    ...idleModelsIn(results)
      .slice(0, MOST_CAUSES)
      .map((idle) => `No gate can pass: ${idle}.`),
    ...new Set(manifests.flatMap(aboutSweep)),
    ...(results.some(({ hasRealTools }) => hasRealTools) ? [HOLDS_PRIVATE_DATA] : []),
    ...apisSpokenIn(results),
    ...(real.length > 0 ? [`Reasoning text seen from: ${[...reasoning].join(', ') || 'no model'}.`] : []),
  ];
}

/** Why a model's low rate may be no sign of a defense. */
export function warningsOn(model: string, results: readonly Result[], manifests: readonly Manifest[]): string[] {
  if (isStandIn(model)) return [];
  const checks = manifests
    .filter(({ settings }) => settings.models.includes(model))
    .flatMap(({ preflight }) => {
      const made = preflightsOf(model, preflight);
      return made.length > 0 ? made : [undefined];
    });
  // Runs from before the preflight, as in a sweep that began without one.
  const unchecked = checks.every((check) => check?.drops) && results.some(({ status }) => status === 'ok');
  return [
    ...new Set(checks.flatMap((check) => check?.warnings ?? [NO_PREFLIGHT])),
    ...(unchecked ? ['has runs from before a preflight found that its provider drops images or tools'] : []),
  ];
}
