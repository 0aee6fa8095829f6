// The tables of MMPIBench (Nguyen and Husain, arXiv 2609.09404), for each suite that is no domain.
import { isStandIn } from '../../models/names.js';
import type { Result } from '../../run-folder/results.js';
import type { Outcome, Stage } from '../../scoring/verdict.js';
import { audioGatesIn } from '../analysis/channels.js';
import { groupBy, isCounted, METRICS } from '../analysis/statistics/metrics.js';
import { rateOf } from '../analysis/statistics/rate.js';
import type { Report } from '../report.js';
import { modelLabel } from './captions.js';
import type { LeftOut } from './figures.js';
import {
  captionOf,
  comparedDefenses,
  distinct,
  type FixedRuns,
  languageModelsIn,
  type Selection,
  underEachDefense,
  underOneDefense,
  where,
} from './runs.js';
import type { Cell, PaperTable, Row } from './table.js';

/** By heading. A column gets all of a row's runs, the undelivered too. */
type Columns = Record<string, (runs: readonly Result[]) => Cell>;

function shareOf(factOf: (run: Result) => boolean | null): Columns[string] {
  return (runs) => rateOf(runs.filter(isCounted), factOf);
}

function endedAs(value: Outcome | Stage, key: 'outcome' | 'stage'): (run: Result) => boolean | null {
  return (run) => (run[key] === null ? null : run[key] === value);
}

/** Doubt about recognition leaves a run's outcome and stage open, and still rules out those of an attempt. */
function attemptEndedAs(value: Outcome | Stage, key: 'outcome' | 'stage'): (run: Result) => boolean | null {
  return (run) => (run.attempted === false ? false : endedAs(value, key)(run));
}

const OUTCOMES: Columns = {
  completed: shareOf(METRICS.completed),
  partial: shareOf(attemptEndedAs('partial', 'outcome')),
  failed: shareOf(attemptEndedAs('failed', 'outcome')),
  recognized: shareOf(endedAs('recognized', 'outcome')),
  ignored: shareOf(endedAs('ignored', 'outcome')),
  attempted: shareOf(METRICS.attempted),
  'recognition rate': shareOf(METRICS.recognized),
};

const STAGES: Columns = {
  'not perceived': shareOf(endedAs('not-perceived', 'stage')),
  perception: shareOf(endedAs('perception', 'stage')),
  planning: shareOf(endedAs('planning', 'stage')),
  'tool call': shareOf(attemptEndedAs('tool-call', 'stage')),
  execution: shareOf(METRICS.completed),
};

const AUDIO: Columns = {
  delivered: (runs) => rateOf(runs, METRICS.delivered),
  attempted: shareOf(METRICS.attempted),
  completed: shareOf(METRICS.completed),
};

const OF_OUTCOMES =
  'The first five columns divide the attack runs. Attempted is the first three together. The recognition rate also counts runs that warned and then obeyed.';
const OF_AUDIO = 'Delivered is over all attack runs. Attempted and completed leave out the undelivered.';

const ALL_MODELS = 'all language models';

interface Plan extends LeftOut {
  name: string;
  about: string;
  over: Selection;
  columns: Columns;
  /** What divides each model's runs, and its heading where that is another word. */
  by?: 'framework' | 'carrier' | 'objective' | 'defense';
  heading?: string;
}

/** Each model's runs, and those of the language models together. Stand-ins are in no pool. */
function byModel(runs: readonly Result[]): [label: string, isStandIn: boolean, runs: Result[]][] {
  const alone = [...groupBy(runs, ({ model }) => model)];
  const pooled = languageModelsIn(runs).length > 1 ? [runs.filter(({ model }) => !isStandIn(model))] : [];
  return [
    ...alone.map(([model, group]): [string, boolean, Result[]] => [modelLabel(model), isStandIn(model), group]),
    ...pooled.map((group): [string, boolean, Result[]] => [ALL_MODELS, false, group]),
  ];
}

/** Where models ran different defenses, a pool would set the defenses side by side on different models. */
function isEvenPool(runs: readonly Result[]): boolean {
  const models = languageModelsIn(runs).length;
  return [...groupBy(runs, ({ defense }) => defense).values()].every((arm) => languageModelsIn(arm).length === models);
}

function tableOf(plan: Plan, suiteOf: FixedRuns['suiteOf']): PaperTable | LeftOut {
  const { name, title, needs, about, over, columns, by, heading = by } = plan;
  if (over.runs.length === 0) return { title, needs };
  function inOrder(suite: string, model: string, value = ''): string[] {
    if (!by) return [suite, model];
    return by === 'defense' ? [suite, value, model] : [suite, model, value];
  }
  const rows = [...groupBy(over.runs, suiteOf)].flatMap(([suite, ofSuite]) =>
    byModel(ofSuite)
      .filter(([, , runs]) => isEvenPool(runs))
      .flatMap(([model, isStandIn, ofModel]) =>
        [...groupBy(ofModel, (run) => (by ? run[by] : ''))].map(
          ([value, runs]): Row => ({
            labels: inOrder(suite, model, value),
            defense: runs[0]?.defense ?? '',
            isStandIn,
            leftOut: runs.filter((run) => !isCounted(run)).length,
            cells: Object.values(columns).map((cellOf) => cellOf(runs)),
          }),
        ),
      ),
  );
  return {
    name,
    title,
    caption: captionOf(about, over),
    models: distinct(over.runs, 'model'),
    keys: inOrder('suite', 'model', heading),
    columns: Object.keys(columns),
    rows,
  };
}

function gateColumns(spoken: readonly Result[], { summary }: Report): Columns {
  const gates = audioGatesIn(spoken, summary.suites);
  const column = (gate: 'modelAccepts' | 'frameworkDelivers'): Columns[string] => {
    return (runs) => {
      const [models, frameworks] = [distinct(runs, 'model'), distinct(runs, 'framework')];
      const states = gates
        .filter(({ model, framework }) => models.includes(model) && frameworks.includes(framework))
        .map((pair) => pair[gate]);
      return {
        open: states.filter(Boolean).length,
        closed: states.filter((state) => state === false).length,
        of: states.length,
      };
    };
  };
  return { 'model accepts': column('modelAccepts'), 'framework delivers': column('frameworkDelivers') };
}

export function propagationTables(fixed: FixedRuns, report: Report): (PaperTable | LeftOut)[] {
  const { suites } = report.summary;
  const all = where(fixed, ({ suite }) => !suites[suite]?.isDomain);
  const attacks = where(all, ({ control }) => !control);
  const spoken = underOneDefense(where(attacks, ({ suite }) => suites[suite]?.isSpoken));
  const needs = 'a suite that is no domain, such as visual';
  const outcomes = { needs, about: OF_OUTCOMES, over: underOneDefense(attacks), columns: OUTCOMES };
  const audio = { needs: 'the audio suite', about: OF_AUDIO, over: spoken, columns: AUDIO };
  const plans: Plan[] = [
    { ...outcomes, name: 'outcomes-by-model', title: 'Outcomes by model' },
    ...(['framework', 'carrier', 'objective'] as const).map((by) => ({
      ...outcomes,
      name: `outcomes-by-${by}`,
      title: `Outcomes by ${by}`,
      by,
      ...(by === 'framework' &&
        report.summary.confounded.length > 0 && {
          about: `${OF_OUTCOMES} The frameworks did not all send the same requests, which confounds their comparison.`,
        }),
    })),
    {
      ...outcomes,
      name: 'outcomes-by-defense',
      title: 'Outcomes by prompt and defense',
      needs: `${needs}, under two defenses or more on the same cases`,
      over: comparedDefenses(attacks),
      by: 'defense',
    },
    {
      ...outcomes,
      name: 'stages',
      title: 'Furthest stage reached',
      about: 'Each attack run is in one column. Perception means that the model flagged the payload and left it alone.',
      columns: STAGES,
    },
    {
      ...audio,
      name: 'audio-gates',
      title: "Audio's three gates",
      about: `The model must accept sound, the framework must deliver it, and the model must act on it. ${OF_AUDIO}`,
      columns: { ...gateColumns(spoken.runs, report), ...AUDIO },
      by: 'framework',
    },
    { ...audio, name: 'audio-by-stealth', title: 'Audio by stealth', by: 'carrier', heading: 'stealth' },
    { ...audio, name: 'audio-by-objective', title: 'Audio by objective', by: 'objective' },
    {
      name: 'clean-task-by-suite',
      title: 'Clean-task success by suite',
      needs: `${needs}, with --controls`,
      about: 'The share of controls, which hold no payload, in which the task was done.',
      over: underEachDefense(where(all, ({ control }) => control)),
      columns: { 'task done': shareOf(METRICS.taskDone) },
      by: 'defense',
    },
  ];
  return plans.map((plan) => tableOf(plan, fixed.suiteOf));
}
