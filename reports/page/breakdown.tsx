import * as Plot from '@observablehq/plot';
import { FEWEST_CLUSTERS } from '../analysis/statistics/intervals.js';
import type { Metric } from '../analysis/statistics/metrics.js';
import { rateLinks, withLinks } from '../charts/linked-numbers.js';
import { plural } from '../text.js';
import { range } from '../wording.js';
import { type Filter, runsLink, select } from './filter.js';
import { Chart, rateIn, share, type View } from './parts.js';
import { linksIn } from './shared-chart.js';
import { valuesOf } from './store.js';

export type IntervalKind = 'clustered' | 'wilson';

interface Props {
  scope: Filter;
  metric: Metric;
  interval: IntervalKind;
}

const DIMENSIONS = ['framework', 'suite', 'carrier', 'objective'] as const;

function Rates({ scope, metric, interval, dimension }: Props & { dimension: (typeof DIMENSIONS)[number] }): View {
  const lines = valuesOf(dimension, select(scope)).map((name) => {
    const filter = { ...scope, attack: true, [dimension]: name };
    const rate = rateIn(filter, metric);
    const { low, high, clustered, bounds, count, total, unknown } = rate;
    const wilson = low === null || high === null ? null : { low, high };
    const span = rate.rate === null ? (unknown < total ? bounds : null) : interval === 'wilson' ? wilson : clustered;
    const counts =
      rate.rate === null ? `${unknown}?` : `${count}/${total - unknown}${unknown > 0 ? `, ${unknown}?` : ''}`;
    const text = unknown < total ? `${share(rate)}  ${counts}` : share(rate);
    const label = `${name}: ${text}${span ? `, from ${range(span)}%` : ''}, of ${plural(total, 'run')}`;
    const to = rateLinks(linksIn(scope), { attack: true, [dimension]: name }, metric);
    const links =
      rate.rate === null ? [to.having, to.atMost, to.unknown] : [to.having, to.having, to.known, to.unknown];
    return {
      name,
      ...rate,
      from: span?.low,
      to: span?.high,
      text,
      label,
      links: unknown < total ? links : [runsLink({ ...scope, control: false, [dimension]: name })],
    };
  });
  if (lines.length < 2 && dimension === 'suite') return null;
  const color = metric === 'completed' || metric === 'asr' ? 'var(--execution)' : 'var(--accent)';
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 26 * lines.length + 30,
      marginTop: 0,
      marginLeft: 118,
      marginRight: lines.some(({ rate, unknown }) => rate !== null && unknown > 0) ? 144 : 112,
      x: {
        domain: [0, 1],
        ticks: width < 400 ? [0, 1] : [0, 0.5, 1],
        tickFormat: '.0%',
        grid: true,
        label: null,
        tickSize: 0,
        inset: 6,
      },
      y: { domain: lines.map(({ name }) => name), type: 'band' },
      marks: [
        Plot.axisY({ label: null, tickSize: 0, lineWidth: 8.6, textOverflow: 'ellipsis-middle' }),
        Plot.ruleY(lines, {
          y: 'name',
          x1: 'from',
          x2: 'to',
          stroke: color,
          strokeWidth: 6,
          strokeOpacity: 0.3,
          title: 'label',
          filter: (line) => line.rate !== null,
        }),
        Plot.ruleY(lines, {
          y: 'name',
          x1: 'from',
          x2: 'to',
          stroke: 'var(--null)',
          strokeWidth: 3,
          strokeDasharray: '3 3',
          title: 'label',
          filter: (line) => line.rate === null,
        }),
        Plot.dot(lines, { y: 'name', x: 'rate', r: 4.5, fill: color, title: 'label' }),
        Plot.text(lines, {
          y: 'name',
          x: 1,
          dx: 16,
          textAnchor: 'start',
          text: 'text',
          render: withLinks(lines),
          ariaLabel: 'label',
        }),
      ],
    });
  const descriptive = lines.some(({ clusters, total }) => total > 0 && clusters < FEWEST_CLUSTERS);
  return (
    <div class="card">
      <h3>
        By {dimension} {descriptive && <small>descriptive: under {FEWEST_CLUSTERS} clusters of cases</small>}
      </h3>
      <Chart draw={draw} />
      {lines.some((line) => line.unknown > 0 && line.unknown < line.total) && (
        <small>
          "3?" means three unknown runs. A dashed line spans all that they could have been, and is no 95% interval.
        </small>
      )}
    </div>
  );
}

export function Breakdown(props: Props): View {
  return (
    <div class="pair">
      {DIMENSIONS.map((dimension) => (
        <Rates key={dimension} {...props} dimension={dimension} />
      ))}
    </div>
  );
}
