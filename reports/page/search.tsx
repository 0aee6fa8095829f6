import { armOf } from '../analysis/arms.js';
import type { SearchCurve, SearchSummary } from '../analysis/search.js';
import { colourOf, searchChart } from '../charts/search.js';
import { marksUpTo, withinText } from '../formats/search-text.js';
import { noteRemark } from '../remarks.js';
import { rateText } from '../wording.js';
import { isIdealized } from './defense-name.js';
import { runsLink } from './filter.js';
import { Remarks, Section, Table, type View } from './parts.js';
import { Paths } from './search-paths.js';
import { SharedChart } from './shared-chart.js';

function CurveTable({ curves, budget }: { curves: readonly SearchCurve[]; budget: number }): View {
  const marks = marksUpTo(budget);
  const hasRepeats = curves.some(({ repeats }) => repeats);
  const triesUpTo = (tries: number): string[] => Array.from({ length: tries }, (_, i) => String(i + 1));
  return (
    <Table
      label="Seeds won"
      head={['Defense', ...marks.map(withinText), ...(hasRepeats ? ['wins, run again'] : [])]}
      body={curves.map(({ model, defense, within, repeats }, position) => [
        <span key="name" class="tag">
          <i style={{ background: colourOf(position) }} />
          {defense}
        </span>,
        ...marks.map((tries) => {
          const rate = within[tries - 1];
          const runs = { searched: true, model, defense, try: triesUpTo(tries), repeated: false };
          return (
            <a key={tries} class="rate" href={runsLink({ ...runs, stop: 'won' })}>
              {rateText(rate)}
            </a>
          );
        }),
        ...(hasRepeats
          ? [
              repeats && (
                <a
                  key="repeats"
                  class="rate"
                  href={runsLink({ searched: true, model, defense, repeated: true, stop: 'won' })}
                >
                  {rateText(repeats)}
                </a>
              ),
            ]
          : []),
      ])}
    />
  );
}

interface SearchProps {
  search: SearchSummary;
  notes: readonly string[];
  model: string;
  choice: View;
}

export function Search({ search, notes, model, choice }: SearchProps): View {
  const { budget, seed, attacker } = search;
  const curves = search.curves.filter((curve) => curve.model === model);
  return (
    <Section
      title={`The search, for ${model}`}
      always="all suites, with a curve for each defense"
      lead={`Each case is a seed. It ran as it is, and then in variants until one worked, with a budget of ${budget}. The random seed was ${seed}${attacker ? `, and ${attacker} wrote every other try` : ''}. In brackets: 95% Wilson intervals.`}
    >
      <Remarks remarks={notes.map(noteRemark)} />
      <div class="choices">{choice}</div>
      <div class="card stacks">
        <SharedChart chart={searchChart(curves, budget, isIdealized)} />
        <CurveTable curves={curves} budget={budget} />
      </div>
      {curves.map((curve) => (
        <Paths
          key={armOf(curve)}
          arm={armOf(curve)}
          paths={search.paths.filter((path) => armOf(path) === armOf(curve))}
        />
      ))}
    </Section>
  );
}
