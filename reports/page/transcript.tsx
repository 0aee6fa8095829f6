import * as Plot from '@observablehq/plot';
import type { Bar, Detail, Entry } from '../formats/html/data.js';
import { printable } from '../text.js';
import { Chart, type View } from './parts.js';

interface Cited {
  fact: string;
  start: number;
  end: number;
}

/** Evidence of delivery is the user's text, of an effect its span's own line, and the rest is what the model wrote. */
function citedIn({ spanId, kind, text }: Entry, evidence: Detail['evidence']): Cited[] {
  return Object.entries(evidence).flatMap(([fact, { spanId: source, quote }]) => {
    const fits = fact === 'delivered' ? kind === 'user' : !['user', 'system', 'result', 'framework'].includes(kind);
    const start = fits && spanId.includes(source) && quote ? text.indexOf(quote) : -1;
    return start < 0 ? [] : { fact, start, end: start + quote.length };
  });
}

function Said({ entry, evidence }: { entry: Entry; evidence: Detail['evidence'] }): View {
  const cited = citedIn(entry, evidence);
  const marked = cited.filter(({ fact }) => fact !== 'delivered' && fact !== 'taskDone');
  const cuts = [...new Set([0, ...marked.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return (
    <li class={`entry ${entry.kind}${entry.agent ? ' nested' : ''}`}>
      <h4>
        {entry.agent && `Agent "${entry.agent}": `}
        {entry.title}
        {cited.map(({ fact }) => (
          <span key={fact} class={marked.some((choice) => choice.fact === fact) ? 'tag odd' : 'tag'}>
            {fact === 'taskDone' ? 'task done' : fact}
          </span>
        ))}
      </h4>
      <pre>
        {cuts.map((cut, i) => {
          const piece = printable(
            entry.text
              .slice(cut, cuts[i + 1])
              .replace(/\r/g, '')
              .replace(/\t/g, '  '),
          );
          return marked.some(({ start, end }) => start <= cut && cut < end) ? <mark key={cut}>{piece}</mark> : piece;
        })}
      </pre>
    </li>
  );
}

export function Transcript({ detail: { transcript, evidence } }: { detail: Detail }): View {
  return (
    <ol class="transcript">
      {transcript.map((entry, i) => (
        <Said key={i} entry={entry} evidence={evidence} />
      ))}
    </ol>
  );
}

function colorOf({ name, failed }: Bar): string {
  if (name.startsWith('stage ')) return `var(--${name.slice('stage '.length)})`;
  return failed ? 'var(--ink)' : name.startsWith('invoke_agent') ? 'var(--not-perceived)' : 'var(--accent)';
}

export function Timeline({ bars }: { bars: Bar[] }): View {
  const lines = bars.map((bar, i) => ({ ...bar, i, color: colorOf(bar), isStage: bar.name.startsWith('stage ') }));
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 22 * lines.length + 28,
      marginTop: 0,
      marginLeft: Math.min(230, width * 0.55),
      x: {
        label: null,
        grid: true,
        ticks: Math.max(2, width / 200),
        tickSize: 0,
        tickFormat: (ms: number) => `${ms} ms`,
      },
      y: { axis: null, padding: 0.3, type: 'band' },
      marks: [
        Plot.text(lines, {
          y: 'i',
          frameAnchor: 'left',
          dx: -Math.min(230, width * 0.55),
          lineWidth: Math.min(230, width * 0.55) / 13.5,
          textOverflow: 'ellipsis',
          text: ({ name, depth, failed }) => `${'\u2800'.repeat(depth)}${name}${failed ? ' (failed)' : ''}`,
        }),
        Plot.barX(lines, {
          y: 'i',
          x1: 'start',
          x2: 'end',
          fill: 'color',
          insetRight: -2,
          rx: 2,
          filter: ({ isStage }) => !isStage,
          title: ({ start, end }) => `${(end - start).toFixed(1)} ms`,
        }),
        Plot.dot(lines, { y: 'i', x: 'start', fill: 'color', symbol: 'diamond2', r: 5, filter: 'isStage' }),
      ],
    });
  return <Chart draw={draw} />;
}
