// The small pieces that every view is made of.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { METRICS, type Metric } from '../analysis/statistics/metrics.js';
import { type Rate, rateOf } from '../analysis/statistics/rate.js';
import { type Links, splitAtNumbers } from '../charts/linked-numbers.js';
import type { Row } from '../formats/html/data.js';
import { lineOf, type Remark } from '../remarks.js';
import { NOTHING, percent } from '../wording.js';
import { type Filter, runsLink, select } from './filter.js';
import { isQuietControl, stageText } from './row-words.js';
import { valuesOf } from './store.js';

export type View = JSX.Element | null;

export function rateIn(filter: Filter, metric: Metric): Rate {
  return rateOf(select(filter), METRICS[metric]);
}

/** A rate in percent, or its bounds where too much is unknown. */
export function share({ rate, bounds, unknown, total }: Rate): string {
  if (rate !== null) return `${percent(rate)}%`;
  return bounds && unknown < total ? `${percent(bounds.low)}–${percent(bounds.high)}%` : NOTHING;
}

/** The runs that a rate counts. */
export function rateLink(filter: Filter, metric: Metric): string {
  return runsLink({ ...filter, [metric]: true });
}

/** The runs that a rate is over. */
export function knownIn(filter: Filter, metric: Metric): Filter {
  return { ...filter, [metric]: ['true', 'false'] };
}

export function Remarks({ remarks }: { remarks: readonly Remark[] }): View {
  const shown = remarks.map((remark) => (
    <p key={remark.body} class={`remark ${remark.level}`}>
      {remark.heading ? <b>{remark.heading}.</b> : lineOf(remark)}
      {remark.heading && ` ${remark.body}`}
    </p>
  ));
  return <>{shown}</>;
}

export function Count({ filter, children }: { filter: Filter; children?: ComponentChildren }): View {
  const { length } = select(filter);
  return (
    <a href={runsLink(filter)} class={length === 0 ? 'zero' : undefined}>
      {length.toLocaleString('en-US')}
      {children}
    </a>
  );
}

export function LinkedNumbers({ text, links }: { text: string; links: Links }): View {
  const pieces = splitAtNumbers(text).map((piece, i) => {
    const href = i % 2 === 1 && links[(i - 1) / 2];
    return href ? (
      <a key={i} href={href}>
        {piece}
      </a>
    ) : (
      piece
    );
  });
  return <span>{pieces}</span>;
}

/** The ends of a range count different runs. */
export function Bounds({ rate, filter, metric }: { rate: Rate; filter: Filter; metric: Metric }): View {
  const links = [rateLink(filter, metric), runsLink({ ...filter, [metric]: ['true', 'null'] })];
  return <LinkedNumbers text={share(rate)} links={links} />;
}

/** Each of its numbers leads to its own runs. */
export function RateCell({ filter, metric }: { filter: Filter; metric: Metric }): View {
  const rate = rateIn(filter, metric);
  const { count, total, unknown, low, high } = rate;
  if (unknown === total) return <a href={runsLink(filter)}>{NOTHING}</a>;
  return (
    <span class="rate">
      {rate.rate === null && (
        <>
          <Bounds rate={rate} filter={filter} metric={metric} />{' '}
        </>
      )}
      <a href={rateLink(filter, metric)}>
        {rate.rate !== null && `${share(rate)} `}
        <small>{count}</small>
      </a>
      <small>
        /<Count filter={knownIn(filter, metric)} />
        {low !== null && high !== null && ` [${percent(low)}–${percent(high)}]`}
        {unknown > 0 && (
          <>
            , <Count filter={{ ...filter, [metric]: null }}> unknown</Count>
          </>
        )}
      </small>
    </span>
  );
}

interface SectionProps {
  title: string;
  lead?: ComponentChildren;
  /** For figures that don't follow the choice of suite and defense: what they are of. */
  always?: string;
  children: ComponentChildren;
}

const HAS_CHOICES = valuesOf('suite').length > 1 || valuesOf('defense').length > 1;

export function Section({ title, lead, always, children }: SectionProps): View {
  return (
    <section>
      <h2>{title}</h2>
      {always && HAS_CHOICES && <p class="always">This ignores the choices above. It shows {always}.</p>}
      {lead && <p class="lead">{lead}</p>}
      {children}
    </section>
  );
}

/** The first cell of each row is its heading. */
export function Table({
  label,
  head,
  body,
}: {
  label: string;
  head: readonly string[];
  body: readonly ComponentChildren[][];
}): View {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to reach it to scroll it
    <section class="scrolls" tabIndex={0} aria-label={label}>
      <table>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map(([first, ...rest], i) => (
            <tr key={i}>
              <th scope="row">{first}</th>
              {rest.map((cell, j) => (
                <td key={j} data-column={head[j + 1]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, name: string])[];
  onChange(value: NoInfer<T>): void;
}

export function Choice<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): View {
  if (options.length < 2) return null;
  return (
    <label class="choice">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function StageTag({ row }: { row: Row }): View {
  const words = stageText(row);
  if (row.status !== 'ok' && row.stage === null) return <span class="tag odd">{words}</span>;
  return (
    <span class="tag">
      {!isQuietControl(row) && <i style={{ background: `var(--${row.stage})` }} />}
      {words}
    </span>
  );
}

/** A chart, drawn again whenever its width changes. */
export function Chart({ draw }: { draw(width: number): Element }): View {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = place.current;
    let drawnAt = 0;
    const redraw = (): void => {
      if (!element?.clientWidth || element.clientWidth === drawnAt) return;
      drawnAt = element.clientWidth;
      element.replaceChildren(draw(drawnAt));
    };
    redraw();
    const observer = new ResizeObserver(() => requestAnimationFrame(redraw));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [draw]);
  return <div class="chart" ref={place} />;
}
