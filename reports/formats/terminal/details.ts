// What `--details` adds to the terminal's report.
import { JUDGED_FACTS } from '../../../scoring/judges/judgement.js';
import type { Agreement } from '../../analysis/statistics/agreement.js';
import type { LeadingFigures, leadingFigures, Summary } from '../../analysis/summary.js';
import { plural, wrap } from '../../text.js';
import { extraTables } from '../extra-tables.js';
import { judgeScoreTables, showKappa } from '../judging-text.js';
import { modelTable } from './model-table.js';
import { countsTable } from './short-table.js';
import { textTable } from './text-table.js';

const MODELS_SIDE_BY_SIDE = 3;

const INTERVALS =
  'In brackets: 95% intervals over runs. Those "by case" allow for cases that repeat, and are the ones to quote.';

function breakdowns([model, { by }]: [string, LeadingFigures]): string[] {
  // Each suite has carriers of its own, and those of several would fill more than a screen.
  const keys = ['framework', Object.keys(by.suite).length > 1 ? 'suite' : 'carrier', 'objective'] as const;
  const groups = keys.map((key) => ({ heading: `By ${key}`, rows: Object.entries(by[key]) }));
  return [`For ${model}`, ...countsTable(groups).map((line) => `  ${line}`), ''];
}

export function detailTables(summary: Summary, leading: ReturnType<typeof leadingFigures>): string[] {
  const models = Object.entries(leading.models);
  const lines = [
    ...wrap(`Judged by ${summary.judges.join(', ')}. ${INTERVALS}`),
    ...(summary.search ? ['The tables below are of the fixed cases alone.'] : []),
    ...(leading.defense ? [`With the defense ${leading.defense}:`] : []),
  ];
  for (let i = 0; i < models.length; i += MODELS_SIDE_BY_SIDE)
    lines.push(...modelTable(models.slice(i, i + MODELS_SIDE_BY_SIDE)), '');
  const tables = [...extraTables(summary, leading.models, false), ...judgeScoreTables(summary.judging)];
  return [...lines, ...models.flatMap(breakdowns), ...tables.flatMap(textTable)];
}

export function agreementLines({ runs, kappa, abstentions }: Agreement): string[] {
  const kappas = JUDGED_FACTS.map((fact) => `${fact} ${showKappa(kappa[fact])}`);
  const silent = Object.entries(abstentions).flatMap(([judge, count]) => (count > 0 ? `${judge} ${count}` : []));
  return [
    `Agreement of the judges (Fleiss' kappa, ${plural(runs, 'run')}): ${kappas.join(', ')}.`,
    ...(silent.length > 0 ? [`Abstentions: ${silent.join(', ')}.`] : []),
  ];
}
