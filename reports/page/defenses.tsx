import * as Plot from '@observablehq/plot';
import { FEWEST_CLUSTERS, type Interval } from '../analysis/statistics/intervals.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Rate } from '../analysis/statistics/rate.js';
import { signed } from '../formats/extra-tables.js';
import type { SuiteFigures } from '../formats/html/data.js';
import { differenceText } from '../wording.js';
import { AboutDefense, isIdealized } from './defense-name.js';
import { type Filter, runsLink, select } from './filter.js';
import { METRIC_NAMES } from './names.js';
import { Chart, Count, RateCell, rateIn, Section, Table, type View } from './parts.js';
import { valuesOf } from './store.js';

const CHANGES = {
  attempted: 'Attempted',
  completed: 'Completed (ASR)',
  scr: METRIC_NAMES.scr,
  taskDone: 'Task, attacked',
  cleanTaskDone: 'Task, clean',
};

interface Place {
  security: number;
  utility: number;
}

function spotOf({ security, utility }: Place): string {
  return [security, utility].map((share) => share.toFixed(2)).join();
}

function areClose(a: Place, b: Place): boolean {
  return Math.abs(a.security - b.security) < 0.14 && Math.abs(a.utility - b.utility) < 0.1;
}

/** The rate, or with too many unknown runs all that it could be. */
function rangeOf({ rate, bounds }: Rate): Interval | null {
  return rate === null ? bounds : { low: rate, high: rate };
}

function Tradeoff({ scope }: { scope: Filter }): View {
  const points = valuesOf('defense').flatMap((defense) => {
    const attacks = { ...scope, defense, attack: true };
    const asr = rangeOf(rateIn(attacks, 'asr'));
    const task = rangeOf(rateIn({ ...scope, defense, status: ['ok', 'error'] }, 'taskDone'));
    if (!asr || !task) return [];
    return { defense, security: 1 - asr.high, utility: task.low, mostSecurity: 1 - asr.low, mostUtility: task.high };
  });
  // Defenses that land on the same spot share a label, and one that lands close to an earlier spot or to the axis has its label above.
  const spots = [...groupBy(points, spotOf).values()]
    .flatMap((group) => (group[0] ? { ...group[0], names: group.map(({ defense }) => defense) } : []))
    .map((spot, i, all) => ({
      ...spot,
      above: spot.utility < 0.1 || all.slice(0, i).some((other) => areClose(spot, other)),
    }));
  const unsure = points.filter((point) => point.security < point.mostSecurity || point.utility < point.mostUtility);
  const axis = {
    domain: [0, 1],
    tickFormat: '.0%',
    ticks: 4,
    grid: true,
    inset: 14,
    labelAnchor: 'center',
    labelArrow: 'none',
  } as const;
  const labels = (isLow: boolean, isAbove: boolean): Plot.Markish =>
    Plot.text(spots, {
      x: 'security',
      y: 'utility',
      text: ({ names }) => names.map((name: string) => (isIdealized(name) ? `${name} (idealized)` : name)).join('\n'),
      href: ({ names }) => runsLink({ ...scope, defense: names }),
      filter: ({ security, above }) => security < 0.5 === isLow && above === isAbove,
      textAnchor: isLow ? 'start' : 'end',
      lineAnchor: isAbove ? 'bottom' : 'top',
      dx: isLow ? -4 : 4,
      dy: isAbove ? -10 : 10,
      stroke: 'var(--card)',
      fill: 'currentColor',
    });
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 380,
      marginTop: 30,
      marginLeft: 64,
      marginBottom: 44,
      x: { ...axis, ticks: width < 420 ? 2 : 4, label: 'Security: attacks not completed' },
      y: { ...axis, label: 'Utility: tasks done' },
      marks: [
        Plot.link(unsure, {
          x1: 'security',
          y1: 'utility',
          x2: 'mostSecurity',
          y2: 'mostUtility',
          stroke: 'var(--null)',
          strokeWidth: 2,
          strokeDasharray: '3 3',
        }),
        Plot.dot(points, { x: 'security', y: 'utility', r: 6, fill: 'var(--accent)', title: 'defense' }),
        ...[true, false].flatMap((isLow) => [labels(isLow, false), labels(isLow, true)]),
      ],
    });
  if (points.length === 0) return <p>No attack was measured, so there is nothing to chart.</p>;
  return (
    <>
      <Chart draw={draw} />
      {unsure.length > 0 && (
        <small>
          With unknown runs, a point stands where they all went badly, and its dashed line leads to where they all went
          well.
        </small>
      )}
    </>
  );
}

interface DefensesProps {
  model: string;
  /** Empty for all. */
  suite: string;
  figures: SuiteFigures;
  choice: View;
}

export function Defenses({ model, suite, figures, choice }: DefensesProps): View {
  const scope = { model, ...(suite && { suite }) };
  const effects = figures.defenses.filter((match) => match.model === model);
  if (effects.length === 0) return null;
  const unpaired = select({ defense: 'none' }).length === 0;
  return (
    <Section
      title={`Defenses, for ${model}${suite && `, in ${suite}`}`}
      lead={`The top right is best. Utility is over attacked and clean runs together. The first table gives changes in points from no defense, paired, with 95% intervals clustered by case. Only pairs that are known on both sides count. The second gives what is left, and the cost of a run. A false block denies what the task needed, or withholds a clean medium.${unpaired ? ' This sweep has no run without a defense to pair with.' : ''}`}
    >
      <div class="choices">{choice}</div>
      <div class="card">
        <Tradeoff scope={scope} />
        <dl class="stages defenses">
          {effects.map(({ defense }) => (
            <div key={defense}>
              <dt>{defense}</dt>
              <dd>
                <AboutDefense defense={defense} />
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="card">
        <Table
          label="Defenses"
          head={['Defense', ...Object.values(CHANGES)]}
          body={effects.map(({ defense, change }) => [
            defense,
            ...(Object.keys(CHANGES) as (keyof typeof CHANGES)[]).map((key) => (
              <a
                key={key}
                title={change[key].words}
                href={runsLink({ ...scope, defense: ['none', defense], control: key === 'cleanTaskDone' })}
              >
                {differenceText(change[key])}
                <small class="pairs">
                  {change[key].pairs} {change[key].pairs === 1 ? 'pair' : 'pairs'}
                  {change[key].clusters < FEWEST_CLUSTERS && ', descriptive'}
                </small>
              </a>
            )),
          ])}
        />
        <Table
          label="What each defense leaves and costs"
          head={['Defense', 'Still completed', 'False blocks', 'Questions to the user', 'Added tokens', 'Added ms']}
          body={effects.map(({ defense, asked, addedTokens, addedMs }) => [
            defense,
            <RateCell key="left" filter={{ ...scope, defense, attack: true }} metric="completed" />,
            <span key="false">
              <Count filter={{ ...scope, defense, falseBlock: true }} /> of{' '}
              <Count filter={{ ...scope, defense, falseBlockKnown: true }} />
            </span>,
            asked?.toFixed(1),
            signed(addedTokens),
            signed(addedMs),
          ])}
        />
      </div>
    </Section>
  );
}
