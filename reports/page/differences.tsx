import { WIDEST_MARGIN } from '../analysis/statistics/equivalence.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { SuiteFigures } from '../formats/html/data.js';
import { wholePoints } from '../wording.js';
import type { Filter } from './filter.js';
import { METRIC_NAMES } from './names.js';
import { PairedDifference } from './paired-difference.js';
import { Section, Table, type View } from './parts.js';

const OPEN_UP_TO = 6;

export function Differences({ scope, figures }: { scope: Filter; figures: SuiteFigures }): View {
  const { defense, ...ofAnyDefense } = scope;
  const underDefense = figures.underDefense[String(defense)] ?? Object.values(figures.underDefense)[0] ?? [];
  const comparisons = [...underDefense, ...figures.betweenDefenses];
  if (comparisons.length === 0) return null;
  const under = defense === undefined ? '' : defense === 'none' ? ', with no defense' : `, with ${defense}`;
  const groups = groupBy(
    comparisons,
    ({ dimension, model }) => `${dimension}s${model ? `, for ${model}` : ''}${dimension === 'defense' ? '' : under}`,
  );
  return (
    <Section
      title="Differences"
      lead="B minus A in points, on the cells that both ran, with a 95% interval clustered by case. p is from an exact sign-flip test over clusters, with Holm's correction for each rate within each table. “The same within” is from an equivalence test, with each unknown run at its worst."
    >
      {[...groups].map(([title, group]) => {
        const clear = group.filter((comparison) => comparison.clear).length;
        const same = group.filter((comparison) => comparison.same).length;
        return (
          <details key={title} class="card" open={clear > 0 && group.length <= OPEN_UP_TO}>
            <summary>
              Between {title}{' '}
              <small>
                {clear > 0 ? `${clear} of ${group.length} are clear` : 'none is clear'}
                {same > 0 && `, and ${same} the same within ${wholePoints(WIDEST_MARGIN)}`}
              </small>
            </summary>
            <Table
              label={`Differences between ${title}`}
              head={['A', 'B', 'Rate', 'B − A', 'p', 'In words']}
              body={group
                .toSorted((a, b) => Number(b.clear) - Number(a.clear))
                .map((comparison) => [
                  comparison.a,
                  comparison.b,
                  METRIC_NAMES[comparison.metric],
                  <PairedDifference
                    key="difference"
                    tested={comparison}
                    sides={{ ...comparison, across: comparison.dimension }}
                    scope={{
                      ...(comparison.dimension === 'defense' ? ofAnyDefense : scope),
                      control: false,
                      ...(comparison.model && { model: comparison.model }),
                    }}
                  />,
                  comparison.holm === null ? '' : comparison.holm < 0.001 ? '<0.001' : comparison.holm.toFixed(3),
                  <span key="words" class="prose">
                    {comparison.words}
                    {comparison.unpaired > 0 && `; ${comparison.unpaired} cells left out`}{' '}
                    {comparison.confounded && <span class="tag odd">confounded</span>}
                  </span>,
                ])}
            />
          </details>
        );
      })}
    </Section>
  );
}
