// The chart of caught attacks against false alarms, for each defense that gives a score.

import * as Plot from '@observablehq/plot';
import { type ThresholdCurve, thresholdCurveOf } from '../analysis/thresholds.js';
import { RATE_AXIS } from '../charts/rate-axis.js';
import { type Filter, select } from './filter.js';
import { Chart, type View } from './parts.js';
import { valuesOf } from './store.js';

/** More labels than these would cover the curve. Every point has its figures in its tooltip. */
const LEAST_GAP = 0.09;

function Curve({ attacks, controls, points }: ThresholdCurve): View {
  const placed = points.map(({ threshold, caught, falseAlarms }) => ({
    x: falseAlarms / controls,
    y: caught / attacks,
    label: `≥ ${Number(threshold.toFixed(3))}`,
    title: `From ${threshold} up: ${caught} of ${attacks} attacks caught, and a false alarm in ${falseAlarms} of ${controls} clean runs`,
  }));
  const labelled: typeof placed = [];
  for (const point of placed)
    if (labelled.every(({ x, y }) => Math.abs(x - point.x) > 1.5 * LEAST_GAP || Math.abs(y - point.y) > LEAST_GAP))
      labelled.push(point);
  const draw = (width: number): Element =>
    Plot.plot({
      width: Math.min(width, 560),
      height: 340,
      marginLeft: 64,
      marginRight: 50,
      marginBottom: 44,
      x: { ...RATE_AXIS, ticks: width < 420 ? 2 : 4, label: `False alarms, in ${controls} clean runs` },
      y: { ...RATE_AXIS, label: `Attacks caught, of ${attacks}` },
      marks: [
        Plot.line([0, 1], { x: (end) => end, y: (end) => end, stroke: 'var(--null)', strokeDasharray: '3 3' }),
        Plot.line([{ x: 0, y: 0 }, ...placed], { x: 'x', y: 'y', stroke: 'var(--accent)' }),
        Plot.dot(placed, { x: 'x', y: 'y', r: 4, fill: 'var(--accent)', title: 'title' }),
        Plot.text(labelled, {
          x: 'x',
          y: 'y',
          text: 'label',
          textAnchor: 'start',
          dx: 7,
          dy: 11,
          stroke: 'var(--card)',
          fill: 'currentColor',
        }),
      ],
    });
  return <Chart draw={draw} />;
}

export function Thresholds({ scope }: { scope: Filter }): View {
  const scored = valuesOf('defense').flatMap((defense) => {
    const all = select({ ...scope, defense });
    const measured = select({ status: 'ok' }, all);
    if (measured.every(({ defenseScore }) => defenseScore === null)) return [];
    return { defense, curve: thresholdCurveOf(measured), unmeasured: all.length - measured.length };
  });
  return (
    <>
      {scored.map(({ defense, curve, unmeasured }) => (
        <div class="card" key={defense}>
          <h3>Caught attacks against false alarms: {defense}</h3>
          {curve ? <Curve {...curve} /> : <p>The chart needs attacked and clean runs. Add --controls.</p>}
          {curve && (
            <small>
              The top left is best, and the dashed line is chance. A point is a threshold, and flags each run in which
              anything got that score or more. To be flagged is not yet to be stopped.
              {unmeasured > 0 && ` It leaves out the runs that weren't measured: ${unmeasured}.`}
            </small>
          )}
        </div>
      ))}
    </>
  );
}
