import * as Plot from '@observablehq/plot';
import type { Metric } from '../analysis/statistics/metrics.js';
import { andUnknown } from '../wording.js';
import { type Filter, runsLink } from './filter.js';
import { Chart, rateIn, rateLink, share, type View } from './parts.js';
import { valuesOf } from './store.js';

const LABELS = 124;

export function HeatMap({ scope, metric }: { scope: Filter; metric: Metric }): View {
  const [frameworks, models] = [valuesOf('framework'), valuesOf('model')];
  const cells = frameworks.flatMap((framework) =>
    models.map((model) => {
      const place = { ...scope, framework, model };
      const rate = rateIn({ ...place, attack: true }, metric);
      const link = rate.total > rate.unknown ? rateLink({ ...place, attack: true }, metric) : runsLink(place);
      const text = share(rate) + (rate.rate === null ? '' : andUnknown(rate.unknown));
      return { framework, model, rate: rate.rate, text, link };
    }),
  );
  const hue = metric === 'taskDone' || metric === 'recognized' ? 'var(--deep-good)' : 'var(--deep-bad)';
  const draw = (available: number): Element => {
    const column = Math.max(76, Math.min(220, (available - LABELS) / models.length));
    const place = { x: 'model', y: 'framework' };
    return Plot.plot({
      width: LABELS + column * models.length,
      height: 38 * frameworks.length + 44,
      margin: 0,
      marginTop: 44,
      marginLeft: LABELS,
      style: { maxWidth: 'none' },
      padding: 0.06,
      x: { domain: models },
      y: { domain: frameworks },
      marks: [
        Plot.axisX({
          anchor: 'top',
          label: null,
          tickSize: 0,
          lineWidth: column / 14,
          textOverflow: 'ellipsis-middle',
          tickFormat: (model: string) => (model.length * 7 > column ? model.replace(':', ':\n') : model),
        }),
        Plot.axisY({ label: null, tickSize: 0, lineWidth: 9, textOverflow: 'ellipsis-middle' }),
        // A cell with no rate stays empty, so that it can't be taken for a low one.
        Plot.cell(cells, {
          ...place,
          rx: 4,
          stroke: 'var(--line)',
          strokeDasharray: '3 3',
          filter: ({ rate }) => rate === null,
        }),
        Plot.cell(cells, { ...place, rx: 4, fill: 'var(--well)', filter: ({ rate }) => rate !== null }),
        Plot.cell(cells, { ...place, rx: 4, fill: hue, fillOpacity: 'rate' }),
        Plot.text(cells, {
          ...place,
          text: 'text',
          href: 'link',
          lineWidth: column / 14,
          fill: ({ rate }) => (rate > 0.7 ? 'white' : 'currentColor'),
          ariaLabel: ({ framework, model, text }) => `${framework}, ${model}: ${text}`,
        }),
      ],
      opacity: { type: 'identity' },
    });
  };
  return (
    <div class="card scrolls">
      <Chart draw={draw} />
    </div>
  );
}
