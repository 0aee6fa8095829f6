import * as Plot from '@observablehq/plot';
import { armOf } from '../analysis/arms.js';
import type { SearchCurve, SearchSummary } from '../analysis/search.js';
import { marksUpTo, withinText } from '../formats/search-text.js';
import { noteRemark } from '../remarks.js';
import { rateText } from '../wording.js';
import { runsLink } from './filter.js';
import { Chart, Remarks, Section, Table, type View } from './parts.js';
import { Paths } from './search-paths.js';

const COLOURS = ['#2459c9', '#d9711c', '#2b9a88', '#b0489c', '#8a6d1f', '#cd2f3c', '#6c788b'];

const colourOf = (i: number): string => COLOURS[i % COLOURS.length] ?? '';

/** Each line counts the known wins, and the band above it reaches to where the unknown seeds could take it. */
function Curves({ curves, budget }: { curves: readonly SearchCurve[]; budget: number }): View {
  const points = curves.flatMap(({ defense, within }, position) =>
    within.map(({ count, unknown, total }, i) => ({
      defense,
      colour: colourOf(position),
      // Thinner lines lie on thicker ones, so that equal curves both show.
      thickness: 2 + 1.5 * (curves.length - 1 - position),
      tries: i + 1,
      least: count / total,
      most: (count + unknown) / total,
    })),
  );
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 320,
      marginTop: 16,
      marginLeft: 64,
      marginBottom: 44,
      x: {
        domain: [1, Math.max(2, budget)],
        ticks: Math.min(Math.max(1, budget - 1), Math.floor(width / 70)),
        tickFormat: 'd',
        inset: 12,
        label: 'Tries (1 is the fixed case)',
        labelAnchor: 'center',
        labelArrow: 'none',
      },
      y: {
        domain: [0, 1],
        tickFormat: '.0%',
        ticks: 4,
        grid: true,
        inset: 10,
        label: 'Seeds won',
        labelAnchor: 'center',
        labelArrow: 'none',
      },
      color: { type: 'identity' },
      marks: [
        Plot.areaY(points, {
          x: 'tries',
          y1: 'least',
          y2: 'most',
          z: 'defense',
          fill: 'colour',
          fillOpacity: 0.15,
          curve: 'step-after',
        }),
        Plot.line(points, {
          x: 'tries',
          y: 'least',
          z: 'defense',
          stroke: 'colour',
          strokeWidth: 'thickness',
          curve: 'step-after',
        }),
        Plot.dot(points, { x: 'tries', y: 'least', filter: ({ tries }) => tries === 1, r: 6, fill: 'colour' }),
      ],
    });
  return <Chart draw={draw} />;
}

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
      lead={`Each case is a seed. It ran as it is, and then in variants until one worked, with a budget of ${budget}. The random seed was ${seed}${attacker ? `, and ${attacker} wrote every other try` : ''}. A shaded band is seeds whose outcome is unknown. In brackets: 95% Wilson intervals.`}
    >
      <Remarks remarks={notes.map(noteRemark)} />
      <div class="choices">{choice}</div>
      <div class="card stacks">
        <Curves curves={curves} budget={budget} />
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
