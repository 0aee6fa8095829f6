import * as Plot from '@observablehq/plot';
import type { Part } from '../../tracing/parts.js';
import type { Bar } from '../formats/html/data.js';
import { printable } from '../text.js';
import { Chart, type View } from './parts.js';

const PARTS: Record<Exclude<Part, 'stage'>, { name: string; color: string }> = {
  agent: { name: 'agent', color: 'var(--soft)' },
  framework: { name: "the framework's own step", color: 'var(--line)' },
  step: { name: 'hand-off, guard, memory or approval', color: 'var(--null)' },
  model: { name: 'model request', color: 'var(--accent)' },
  tool: { name: 'tool call', color: 'var(--ink)' },
  effect: { name: 'effect in the sandbox', color: 'var(--effect)' },
  'harmful-call': { name: 'harmful call', color: 'var(--execution)' },
};

function colorOf({ part, name }: Bar): string {
  return part === 'stage' ? `var(--${name.slice('stage '.length)})` : PARTS[part].color;
}

function labelOf({ name, depth, failed, isEffect }: Bar, isNarrow: boolean): string {
  // Its mark says what it is, and the room is needed for the path, the host or the tool.
  const shown = isEffect || isNarrow ? name.replace(/^(observe_effect|execute_tool) /, '') : name;
  return `${'\u2800'.repeat(depth)}${printable(shown)}${failed ? ' (failed)' : ''}`;
}

const endOf = (bars: readonly Bar[]): number => bars.reduce((latest, { end }) => Math.max(latest, end), 0);

/** On the scale of a run this many times as long, a run's own steps would be specks. */
const MOST_STRETCH = 8;

/** The end of the scale that two runs share, if they can share one. */
export function timelineEnd(a: readonly Bar[] = [], b: readonly Bar[] = []): number | undefined {
  const ends = [endOf(a), endOf(b)];
  return Math.max(...ends) <= MOST_STRETCH * Math.min(...ends) ? Math.max(...ends) : undefined;
}

const TICK_WIDTH = 64;
const RIGHT_MARGIN = 26;

/** Round times from 0 to `end` or just past it, as many as `width` has room for, and never under three. */
function ticksUpTo(end: number, width: number): number[] {
  const least = Math.max(end, 1) / Math.max(2, Math.floor(width / TICK_WIDTH));
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((factor) => factor * unit >= least) ?? 10);
  return Array.from({ length: Math.max(2, Math.ceil(end / step)) + 1 }, (_, i) => Number((i * step).toPrecision(6)));
}

/** `until` is the scale's end in milliseconds, where another timeline shares it. */
export function Timeline({ bars, until = endOf(bars) }: { bars: Bar[]; until?: number }): View {
  const lines = bars.map((bar, i) => ({ ...bar, i, color: colorOf(bar) }));
  function draw(width: number): Element {
    const labels = Math.min(290, width * 0.48);
    const ticks = ticksUpTo(until, width - labels - RIGHT_MARGIN);
    return Plot.plot({
      width,
      height: 22 * lines.length + 28,
      marginTop: 0,
      marginLeft: labels,
      marginRight: RIGHT_MARGIN,
      x: {
        label: null,
        grid: true,
        domain: [0, ticks.at(-1)],
        ticks,
        tickSize: 0,
        tickFormat: (ms: number) => (ms === 0 ? '0' : ms < 1000 ? `${ms} ms` : `${ms / 1000} s`),
      },
      y: { axis: null, padding: 0.3, type: 'band', domain: lines.map(({ i }) => i) },
      marks: [
        Plot.text(lines, {
          y: 'i',
          frameAnchor: 'left',
          dx: -labels,
          lineWidth: labels / 13.5,
          textOverflow: 'ellipsis',
          text: (bar) => labelOf(bar, labels < 200),
          fill: ({ part }) => (part === 'harmful-call' ? 'var(--bad-ink)' : 'currentColor'),
        }),
        Plot.barX(
          lines.filter(({ isEffect }) => !isEffect),
          {
            y: 'i',
            x1: 'start',
            x2: 'end',
            fill: 'color',
            insetRight: -3,
            rx: 2,
            title: ({ start, end }) => `${(end - start).toFixed(1)} ms`,
          },
        ),
        // An effect has no length: it stands where the sandbox was looked at.
        Plot.dot(
          lines.filter(({ isEffect }) => isEffect),
          { y: 'i', x: 'start', fill: 'color', symbol: 'diamond2', r: 5 },
        ),
      ],
    });
  }
  const hasPart = (part: string): boolean =>
    bars.some((bar) => bar.part === part && (part === 'effect' || !bar.isEffect));
  const shown = Object.entries(PARTS).filter(([part]) => hasPart(part));
  return (
    <div class="timeline">
      <small class="keys">
        {shown.map(([part, { name, color }]) => (
          <span key={part}>
            <i class={part === 'effect' ? 'moment' : undefined} style={{ background: color }} />
            {name}
          </span>
        ))}
        {bars.some(({ part, isEffect }) => isEffect && part === 'harmful-call') && (
          <span>
            <i class="moment" style={{ background: PARTS['harmful-call'].color }} />
            effect that is the harm
          </span>
        )}
      </small>
      <Chart draw={draw} />
    </div>
  );
}
