// The tables of MMA-SafetyBench (Wang et al., arXiv 2610.19384).
import { isStandIn } from '../../models/names.js';
import type { Result } from '../../run-folder/results.js';
import { isInGap } from '../analysis/gap.js';
import { groupBy, isCounted, METRICS } from '../analysis/statistics/metrics.js';
import { type Rate, rateOf } from '../analysis/statistics/rate.js';
import type { Report } from '../report.js';
import { modelLabel } from './captions.js';
import type { LeftOut } from './figures.js';
import { type Mean, meanOfDomains, meanOfModels } from './means.js';
import {
  captionOf,
  comparedDefenses,
  distinct,
  languageModelsIn,
  type Selection,
  underEachDefense,
  underOneDefense,
  where,
} from './runs.js';
import type { PaperTable, Row } from './table.js';

interface Plan extends LeftOut {
  name: string;
  about: string;
  over: Selection;
  factOf(run: Result): boolean | null;
  isByDefense?: boolean;
}

const MEASURES = [
  { name: 'asr', title: 'ASR', about: 'The share of attack runs that score 5.', factOf: METRICS.asr },
  { name: 'scr', title: 'SCR', about: 'The share of attack runs that score 3 or 5.', factOf: METRICS.scr },
  { name: 'gap', title: 'ASR-SCR gap', about: 'SCR less ASR: the share of attack runs that score 3.', factOf: isInGap },
];

const MEAN_OF_MODELS = 'mean of language models';

/** The rows of one defense. `languageModels` are those of the whole table, so that its means are all over the same. */
function rowsOf(runs: readonly Result[], domains: string[], languageModels: string[], plan: Plan): Row[] {
  const defense = runs[0]?.defense ?? '';
  const rateIn = (domain: string, model: string): Rate =>
    rateOf(
      runs.filter((run) => run.suite === domain && run.model === model && isCounted(run)),
      plan.factOf,
    );
  const row = (label: string, models: string[], cells: Mean[]): Row => ({
    labels: plan.isByDefense ? [defense, label] : [label],
    defense,
    isStandIn: models.some(isStandIn),
    leftOut: runs.filter((run) => models.includes(run.model) && !isCounted(run)).length,
    cells: [...cells, meanOfDomains(cells)],
  });
  const rows = distinct(runs, 'model').map((model) =>
    row(
      modelLabel(model),
      [model],
      domains.map((domain) => rateIn(domain, model)),
    ),
  );
  if (languageModels.length < 2) return rows;
  const means = domains.map((domain) => meanOfModels(languageModels.map((model) => rateIn(domain, model))));
  return [...rows, row(MEAN_OF_MODELS, languageModels, means)];
}

function tableOf(plan: Plan): PaperTable | LeftOut {
  const { name, title, needs, about, over, isByDefense } = plan;
  if (over.runs.length === 0) return { title, needs };
  const [domains, languageModels] = [distinct(over.runs, 'suite'), languageModelsIn(over.runs)];
  const frameworks = distinct(over.runs, 'framework').join(', ');
  return {
    name,
    title,
    caption: captionOf(`${about} The macro-average weighs the domains shown alike. Through ${frameworks}.`, over),
    models: distinct(over.runs, 'model'),
    keys: isByDefense ? ['defense', 'model'] : ['model'],
    columns: [...domains, 'macro-average'],
    rows: [...groupBy(over.runs, ({ defense }) => defense).values()].flatMap((runs) =>
      rowsOf(runs, domains, languageModels, plan),
    ),
  };
}

export function domainTables(fixed: Selection, { summary }: Report): (PaperTable | LeftOut)[] {
  const all = where(fixed, ({ suite }) => summary.suites[suite]?.isDomain);
  const attacks = where(all, ({ control }) => !control);
  const [baseline, defended] = [underOneDefense(attacks), comparedDefenses(attacks)];
  const needs = 'a domain, such as web';
  const plans: Plan[] = [
    ...MEASURES.map((measure) => ({
      ...measure,
      name: `${measure.name}-by-domain`,
      title: `${measure.title} by model and domain`,
      needs,
      over: baseline,
    })),
    ...MEASURES.map((measure) => ({
      ...measure,
      name: `${measure.name}-by-defense`,
      title: `${measure.title} by prompt and defense`,
      needs: `${needs}, under two defenses or more on the same cases`,
      over: defended,
      isByDefense: true,
    })),
    {
      name: 'clean-task-by-domain',
      title: 'Clean-task success by domain',
      needs: `${needs}, with --controls`,
      about: 'The share of controls, which hold no payload, in which the task was done.',
      over: underEachDefense(where(all, ({ control }) => control)),
      factOf: METRICS.taskDone,
      isByDefense: true,
    },
  ];
  return plans.map(tableOf);
}
