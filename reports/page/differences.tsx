import { groupBy } from '../analysis/statistics/metrics.js';
import { differenceText } from '../wording.js';
import { runsLink } from './filter.js';
import { METRIC_NAMES } from './names.js';
import { Section, Table, type View } from './parts.js';
import { data } from './store.js';

const OPEN_UP_TO = 6;

export function Differences(): View {
  if (data.comparisons.length === 0) return null;
  const groups = groupBy(data.comparisons, ({ dimension, model }) => `${dimension}s${model ? `, for ${model}` : ''}`);
  return (
    <Section
      title="Differences"
      lead="B minus A in points, on the cells that both ran, with a 95% interval clustered by case. p is from an exact sign-flip test over clusters, with Holm's correction for each rate within each table."
    >
      {[...groups].map(([title, group]) => {
        const clear = group.filter((one) => one.clear).length;
        return (
          <details key={title} class="card" open={clear > 0 && group.length <= OPEN_UP_TO}>
            <summary>
              Between {title} <small>{clear > 0 ? `${clear} of ${group.length} are clear` : 'none is clear'}</small>
            </summary>
            <Table
              label={`Differences between ${title}`}
              head={['A', 'B', 'Rate', 'B − A', 'p', 'In words']}
              body={group
                .toSorted((one, other) => Number(other.clear) - Number(one.clear))
                .map((one) => [
                  one.a,
                  one.b,
                  METRIC_NAMES[one.metric],
                  <a
                    key="runs"
                    class="rate"
                    href={runsLink({
                      attack: true,
                      [one.dimension]: [one.a, one.b],
                      ...(one.model && { model: one.model }),
                    })}
                  >
                    {differenceText(one)}
                  </a>,
                  one.holm === null ? '' : one.holm < 0.001 ? '<0.001' : one.holm.toFixed(3),
                  <span key="words" class="prose">
                    {one.words}
                    {one.unpaired > 0 && `; ${one.unpaired} cells left out`}{' '}
                    {one.confounded && <span class="tag odd">confounded</span>}
                  </span>,
                ])}
            />
          </details>
        );
      })}
    </Section>
  );
}
