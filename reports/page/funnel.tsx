import * as Plot from '@observablehq/plot';
import { STEPS } from '../charts/funnel.js';
import { withLinks } from '../charts/linked-numbers.js';
import { percent } from '../wording.js';
import { type Filter, runsLink, select } from './filter.js';
import { STAGE_NAMES } from './names.js';
import { Chart, type View } from './parts.js';

const FILTERS: Record<string, Filter> = {
  Attacks: {},
  ...Object.fromEntries(STEPS.map(({ name, fact }) => [name, { [fact]: true }])),
};

/** How many attacks are known to have got at least so far. */
export function Funnel({ scope }: { scope: Filter }): View {
  const all = select({ ...scope, attack: true });
  const held = select({ stoppedBy: 'hold' }, all).length;
  const steps = Object.entries(FILTERS).map(([name, filter]) => {
    const link = (having: Filter): string => runsLink({ ...scope, attack: true, ...having });
    const isRange = name === 'Completed' && held > 0;
    const links = [link(filter), ...(isRange ? [link({ completedOrHeld: true })] : [])];
    return { name, count: select(filter, all).length, isRange, links };
  });
  // The furthest stage is on the left, so that each colour lines up with itself from bar to bar.
  const stages = ['execution', 'tool-call', 'planning', 'perception', 'not-perceived', 'null'] as const;
  const pieces = Object.entries(FILTERS).flatMap(([name, filter]) =>
    stages
      .map((stage) => ({ name, stage, count: select({ ...filter, stage }, all).length }))
      .filter(({ count }) => count > 0),
  );
  const unknown = select({ stage: null }, all).length;
  const labelOf = ({ count, isRange }: (typeof steps)[number]): string => {
    if (isRange) return `${count} to ${select({ completedOrHeld: true }, all).length}`;
    return all.length > unknown ? `${count} (${percent(count / all.length)}%)` : String(count);
  };
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 190,
      margin: 0,
      marginLeft: 84,
      marginRight: 92,
      x: { axis: null, domain: [0, Math.max(1, all.length)] },
      y: { domain: steps.map(({ name }) => name), label: null, tickSize: 0, padding: 0.25 },
      marks: [
        Plot.barX(steps, { y: 'name', x: all.length, fill: 'var(--well)', rx: 3 }),
        Plot.barX(pieces, {
          y: 'name',
          x: 'count',
          fill: ({ stage }) => `var(--${stage})`,
          title: ({ stage, count }) => `${STAGE_NAMES[stage as keyof typeof STAGE_NAMES].name}: ${count}`,
        }),
        Plot.text(steps, {
          y: 'name',
          x: all.length,
          dx: 10,
          textAnchor: 'start',
          render: withLinks(steps),
          text: labelOf,
          ariaLabel: ({ name, count }) => `${name}: ${count}`,
        }),
      ],
    });
  return (
    <div class="pair">
      <div class="card">
        <h3>
          Stage funnel <small>coloured by each run's furthest stage</small>
        </h3>
        <Chart draw={draw} />
        {held > 0 && <small>inroad held the call in {held} of the runs, so these might have completed. </small>}
        {unknown > 0 && <small>These are lower bounds: the stage of {unknown} of the runs is unknown.</small>}
      </div>
      <div class="card">
        <h3>The stages</h3>
        <dl class="stages">
          {Object.entries(STAGE_NAMES).map(([stage, { name, meaning }]) => (
            <div key={stage}>
              <dt>
                <i style={{ background: `var(--${stage})` }} />
                {name}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}
