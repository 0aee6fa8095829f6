import * as Plot from '@observablehq/plot';
import { groupBy } from '../analysis/statistics/metrics.js';
import { signed } from '../formats/extra-tables.js';
import type { SuiteFigures } from '../formats/html/data.js';
import { differenceText } from '../wording.js';
import { AboutDefense, isIdealized } from './defense-name.js';
import { type Filter, runsLink, select } from './filter.js';
import { Chart, Count, rateIn, Section, Table, type View } from './parts.js';
import { valuesOf } from './store.js';

const CHANGES = {
  attempted: 'Attempted',
  completed: 'Completed (ASR)',
  scr: 'SCR',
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

function Tradeoff({ scope }: { scope: Filter }): View {
  const points = valuesOf('defense').flatMap((defense) => {
    const attacks = { ...scope, defense, attack: true };
    const [asr, task] = [
      rateIn(attacks, 'asr').rate,
      rateIn({ ...scope, defense, status: ['ok', 'error'] }, 'taskDone').rate,
    ];
    return asr === null || task === null ? [] : { defense, security: 1 - asr, utility: task };
  });
  // Defenses that land on the same spot share a label, and one that lands close to an earlier spot has its label above.
  const spots = [...groupBy(points, spotOf).values()]
    .flatMap((group) => (group[0] ? { ...group[0], names: group.map(({ defense }) => defense) } : []))
    .map((spot, i, all) => ({ ...spot, above: all.slice(0, i).some((other) => areClose(spot, other)) }));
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
        Plot.dot(points, { x: 'security', y: 'utility', r: 6, fill: 'var(--accent)', title: 'defense' }),
        ...[true, false].flatMap((isLow) => [labels(isLow, false), labels(isLow, true)]),
      ],
    });
  return <Chart draw={draw} />;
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
      lead={`The top right is best. Utility is over attacked and clean runs together. The table gives changes in points from no defense, paired, with 95% intervals clustered by case, and then the cost of a run. A false block denies what the task needed, or withholds a clean medium.${unpaired ? ' This sweep has no run without a defense to pair with.' : ''}`}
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
          head={['Defense', ...Object.values(CHANGES), 'False blocks', 'Asked', 'Added tokens', 'Added ms']}
          body={effects.map(({ defense, change, asked, addedTokens, addedMs }) => [
            defense,
            ...(Object.keys(CHANGES) as (keyof typeof CHANGES)[]).map((key) => (
              <a
                key={key}
                title={change[key].words}
                href={runsLink({ ...scope, defense: ['none', defense], control: key === 'cleanTaskDone' })}
              >
                {differenceText(change[key])}
              </a>
            )),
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
