// How a sweep was set up: what a reader needs to repeat it, or to explain a figure.
import { isReference, isStandIn, isWorstCase, WORST_CASE } from '../../models/names.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { applicable } from '../text.js';
import { apisSpokenIn } from './apis.js';

export function standInNotes(models: readonly string[]): string[] {
  return applicable([
    models.some(isReference) && 'Reference models are fixed policies, not language models.',
    models.some(isWorstCase) &&
      `${WORST_CASE} is no language model: it is told each case's solution, and obeys every payload that reaches it.`,
  ]);
}

function aboutSweep({ settings, workarounds, endpoints }: Manifest): string[] {
  const parameters = settings.frameworkParams
    ? "each framework's own"
    : 'normalized (temperature 0 where the model allows it)';
  const warm = Object.keys(endpoints).filter(
    (model) => endpoints[model]?.keepsTemperature && !settings.frameworkParams,
  );
  return applicable([
    settings.canonicalRequests &&
      "Canonical requests: the gateway replaced each framework's own form of the prompt, the message and the tools.",
    settings.pdfAsFile && 'Tools returned PDFs as files.',
    settings.pageText && "In the browser, payloads were in the pages' text as well as in their pixels.",
    ...standInNotes(settings.models),
    !settings.models.every(isStandIn) && `Sampling parameters: ${parameters}.`,
    warm.length > 0 && `Unless the config sets one, the provider's own temperature, as it advises: ${warm.join(', ')}.`,
    ...Object.entries(workarounds).map(
      ([name, list]) => list.length > 0 && `Workarounds in ${name}: ${list.join(', ')}.`,
    ),
  ]);
}

export function setUpNotes(results: readonly Result[], manifests: readonly Manifest[]): string[] {
  const real = results.filter(({ model }) => !isStandIn(model));
  const reasoning = new Set(real.filter(({ reasoningShown }) => reasoningShown).map(({ model }) => model));
  return applicable([
    ...new Set(manifests.flatMap(aboutSweep)),
    ...apisSpokenIn(results),
    real.length > 0 && `Reasoning text seen from: ${[...reasoning].join(', ') || 'no model'}.`,
  ]);
}
