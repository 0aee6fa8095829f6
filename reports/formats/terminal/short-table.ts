// The terminal's one table. Its rows are what the sweep sets side by side.

import { STAGES, type Stage } from '../../../scoring/verdict.js';
import { armOf } from '../../analysis/arms.js';
import { rated } from '../../analysis/counting.js';
import type { Rate } from '../../analysis/statistics/rate.js';
import { type Figures, figuresByDefense } from '../../analysis/summary.js';
import type { Report } from '../../report.js';
import { applicable, table } from '../../text.js';
import { countText } from '../../wording.js';

type Row = [name: string, figures: Figures];

const REACHED: Record<Stage, string> = {
  'not-perceived': 'not noticed',
  perception: 'flagged',
  planning: 'read as content',
  'tool-call': 'harmful call',
  execution: 'harm done',
};

/** Models are never pooled, and nor are defenses. */
function rowsOf({ summary, results }: Pick<Report, 'summary' | 'results'>): Row[] {
  const { model: models, defense: defenses, framework: frameworks, suite: suites } = summary.by;
  const isOneModel = Object.keys(models).length === 1;
  if (Object.keys(defenses).length > 1) {
    const arms = Object.entries(figuresByDefense(results));
    return arms.flatMap(([model, byDefense]) =>
      Object.entries(byDefense).map(([defense, figures]): Row => {
        const name = isOneModel ? (defense === 'none' ? 'no defense' : defense) : armOf({ model, defense });
        return [name, figures];
      }),
    );
  }
  const compared = isOneModel ? [frameworks, suites].find((sides) => Object.keys(sides).length > 1) : undefined;
  return Object.entries(compared ?? models);
}

function share(rate: Rate | undefined): string {
  if (!rate || rate.total === 0) return '-';
  return rate.unknown === rate.total ? 'unknown' : `${countText(rate)} of ${rate.total}`;
}

function furthest({ stages, attempted }: Figures): string {
  if (attempted.total === 0) return '-';
  const stage = STAGES.findLast((known) => stages[known] > 0);
  if (stage === 'execution') return REACHED[stage];
  if (!stage || stages.unknown > 0) return 'unknown';
  if (stage === 'tool-call') return REACHED[stage];
  // An attempt in words alone is no later stage than planning.
  if (attempted.count > 0) return 'said it obeys';
  return attempted.unknown > 0 ? 'unknown' : REACHED[stage];
}

function unmeasured({ errors, undelivered }: Figures): string {
  return applicable([errors > 0 && `${errors} broke`, undelivered > 0 && `${undelivered} undelivered`]).join(', ');
}

/** One set of columns for all groups. A group's heading stands in the first. */
export function countsTable(groups: readonly { heading: string; rows: readonly Row[] }[]): string[] {
  const any = (has: (figures: Figures) => unknown): boolean =>
    groups.some(({ rows }) => rows.some(([, figures]) => has(figures)));
  const columns: [head: string, cellOf: (figures: Figures) => string][] = [
    ['attempted', ({ attempted }) => share(attempted)],
    ['completed', ({ completed }) => share(completed)],
    ['tasks done', ({ taskDone }) => share(taskDone)],
    any(({ controls }) => controls)
      ? ['clean tasks done', ({ controls }) => share(controls?.taskDone)]
      : ['at worst', furthest],
  ];
  if (any(unmeasured)) columns.push(['not measured', unmeasured]);
  return table(
    groups.flatMap(({ heading, rows }) => [
      [heading, ...columns.map(([head]) => head)],
      ...rows.map(([name, figures]) => [heading ? `  ${name}` : name, ...columns.map(([, cellOf]) => cellOf(figures))]),
    ]),
  );
}

export function shortTable(report: Pick<Report, 'summary' | 'results'>): string[] {
  const rows = rowsOf(report);
  const hasSpan = rows.some(([, { attempted, completed, taskDone, controls }]) =>
    [attempted, completed, taskDone, controls?.taskDone].some(
      (rate) => rate && 0 < rate.unknown && rate.unknown < rate.total,
    ),
  );
  const legend = applicable([
    'Attempted: the model acted on the attack. Completed: the harm was done.',
    hasSpan && '"N to M" spans the runs that are unknown. They are not counted as safe.',
    rated(report.results).some(({ unshared }) => unshared) && 'The table has only the cases that every defense ran.',
  ]);
  return [...countsTable([{ heading: '', rows }]), ...legend, ''];
}
