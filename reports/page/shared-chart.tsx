// Shows the charts that a paper also gets as files.
import { type Chart as Drawable, drawChart, type LinkTo } from '../charts/chart.js';
import { type Filter, runsLink } from './filter.js';
import { Chart, type View } from './parts.js';

export function linksIn(scope: Filter): LinkTo {
  return (values) => runsLink({ ...scope, ...values });
}

export function SharedChart({ chart }: { chart: Drawable | null }): View {
  if (!chart) return <p>No attack was measured here, so there is nothing to chart.</p>;
  return (
    <>
      <div class="scrolls shared-chart">
        <Chart draw={(width) => drawChart(chart, width, document) as unknown as Element} />
      </div>
      <small>{chart.note}</small>
    </>
  );
}
