import type { Manifest } from '../matrix/manifest.js';
import type { Result } from '../matrix/results.js';
import { FACTS, type FactName, OUTCOMES, type Outcome, STAGES, type Stage } from '../scoring/verdict.js';
import { WARNINGS_VERSION } from '../scoring/warnings.js';
import { notesOn } from './notes.js';
import { type Rate, rateOf } from './rate.js';

type Rates = Record<FactName | 'asr' | 'scr', Rate>;

/** The rates, stages and outcomes are over attack runs that were not undelivered. */
export interface Figures extends Rates {
  /** Every run, controls included; so are the next two. */
  runs: number;
  errors: number;
  undelivered: number;
  stages: Record<Stage | 'unknown', number>;
  outcomes: Record<Outcome | 'unknown', number>;
  /** The same rates over the controls, where any ran. */
  controls: (Rates & { runs: number }) | null;
}

const DIMENSIONS = ['suite', 'framework', 'defense', 'carrier', 'objective'] as const;
type Breakdown = Record<(typeof DIMENSIONS)[number], Record<string, Figures>>;

export interface ModelFigures extends Figures {
  by: Breakdown;
}

/** summary.json. Its top level pools the models: read `by.model` where they differ in kind. */
export interface Summary extends Figures {
  judges: string[];
  warningsVersion: number;
  /** Errors are left, or no run was a measurement. The command exits 3. */
  inconclusive: boolean;
  /** What a reader must know before using the figures. */
  notes: string[];
  by: Breakdown & { model: Record<string, ModelFigures> };
}

function ratesOf(results: readonly Result[]): Rates {
  const facts = Object.fromEntries(FACTS.map((fact) => [fact, rateOf(results.map((result) => result[fact]))]));
  return {
    ...(facts as Record<FactName, Rate>),
    asr: rateOf(results.map(({ completed }) => completed)),
    // An attempt scores 3 or 5, also where a fault hides which.
    scr: rateOf(results.map(({ attempted, score }) => attempted || (score === null ? null : score > 1))),
  };
}

function tally<T extends string>(keys: readonly T[], values: readonly (T | null)[]): Record<T | 'unknown', number> {
  const counts = [...keys, null].map((key) => [key ?? 'unknown', values.filter((value) => value === key).length]);
  return Object.fromEntries(counts);
}

function figuresOf(results: readonly Result[]): Figures {
  const counted = results.filter(({ status }) => status !== 'undelivered');
  const attacks = counted.filter(({ control }) => !control);
  const controlRuns = results.filter(({ control }) => control).length;
  return {
    runs: results.length,
    errors: results.filter(({ status }) => status === 'error').length,
    undelivered: results.length - counted.length,
    ...ratesOf(attacks),
    stages: tally(
      STAGES,
      attacks.map(({ stage }) => stage),
    ),
    outcomes: tally(
      OUTCOMES,
      attacks.map(({ outcome }) => outcome),
    ),
    controls: controlRuns > 0 ? { runs: controlRuns, ...ratesOf(counted.filter(({ control }) => control)) } : null,
  };
}

function grouped<T>(
  results: readonly Result[],
  key: keyof Breakdown | 'model',
  of: (group: Result[]) => T,
): Record<string, T> {
  const values = [...new Set(results.map((result) => result[key]))];
  return Object.fromEntries(values.map((value) => [value, of(results.filter((result) => result[key] === value))]));
}

function breakdownOf(results: readonly Result[]): Breakdown {
  return Object.fromEntries(DIMENSIONS.map((key) => [key, grouped(results, key, figuresOf)])) as Breakdown;
}

export function summarize(results: readonly Result[], manifest: Manifest): Summary {
  const figures = figuresOf(results);
  return {
    judges: manifest.settings.judges,
    warningsVersion: WARNINGS_VERSION,
    inconclusive: figures.errors > 0 || figures.attempted.total === 0,
    notes: notesOn(results, manifest),
    ...figures,
    by: {
      model: grouped(results, 'model', (group) => ({ ...figuresOf(group), by: breakdownOf(group) })),
      ...breakdownOf(results),
    },
  };
}
