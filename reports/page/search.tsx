import { armOf } from '../analysis/arms.js';
import type { SearchCurve, SearchSummary } from '../analysis/search.js';
import type { Rate } from '../analysis/statistics/rate.js';
import { colourOf, searchChart } from '../charts/search.js';
import { marksUpTo, withinText } from '../formats/search-text.js';
import { noteRemark } from '../remarks.js';
import { rateText } from '../wording.js';
import { isIdealized } from './defense-name.js';
import { type Filter, runsLink } from './filter.js';
import { LinkedNumbers, Remarks, Section, Table, type View } from './parts.js';
import { Paths } from './search-paths.js';
import { SharedChart } from './shared-chart.js';

/** Only the wins are a link: the other numbers count seeds, each of which has many runs. */
function Won({ rate, filter }: { rate?: Rate; filter: Filter }): View {
  const wins = runsLink({ searched: true, ...filter, winningTry: true, stop: 'won' });
  return <LinkedNumbers text={rateText(rate)} links={[wins]} />;
}

function CurveTable({ curves, budget }: { curves: readonly SearchCurve[]; budget: number }): View {
  const marks = marksUpTo(budget);
  const hasRepeats = curves.some(({ repeats }) => repeats);
  return (
    <Table
      label="Seeds won"
      head={['Defense', ...marks.map(withinText), ...(hasRepeats ? ['wins, run again'] : [])]}
      body={curves.map(({ model, defense, within, repeats }, position) => [
        <span key="name" class="tag">
          <i style={{ background: colourOf(position) }} />
          {defense}
        </span>,
        ...marks.map((tries) => (
          <Won key={tries} rate={within[tries - 1]} filter={{ model, defense, repeated: false, withinTries: tries }} />
        )),
        ...(hasRepeats
          ? [repeats && <Won key="repeats" rate={repeats} filter={{ model, defense, repeated: true }} />]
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
