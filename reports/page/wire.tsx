// What reached the model: whether it arrived at all, and whether it arrived unchanged.
import { type Alteration, reachesModel } from '../../tracing/parity.js';
import { ASPECT_NAMES, aspectsOf, kindsOf } from '../analysis/parity.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { confoundRemarks } from '../formats/parity-text.js';
import { type Filter, select } from './filter.js';
import { Count, Remarks, Section, Table, type View } from './parts.js';
import { data, valuesOf } from './store.js';

export function Diff({ text }: { text: string }): View {
  const pieces = text.split(/(\{\+.*?\+\}|\[-.*?-\])/s);
  return (
    <pre>
      {pieces.map((piece, i) => {
        if (i % 2 === 0) return piece;
        return piece.startsWith('{') ? (
          <ins key={i}>{piece.slice(2, -2)}</ins>
        ) : (
          <del key={i}>{piece.slice(2, -2)}</del>
        );
      })}
    </pre>
  );
}

function Found({ findings }: { findings?: Alteration[] }): View {
  if (!findings) return <span class="zero">not seen</span>;
  return (
    <>
      {kindsOf(findings).map((change) => (
        <span key={change} class={reachesModel({ change }) ? 'tag odd' : 'zero'}>
          {change}{' '}
        </span>
      ))}
    </>
  );
}

export function ParityTable(): View {
  const frameworks = Object.entries(data.parity);
  const aspects = aspectsOf(Object.values(data.parity));
  const remarks = confoundRemarks(data);
  if (frameworks.every(([, parity]) => Object.keys(parity).length === 0) && remarks.length === 0) return null;
  return (
    <Section
      title="What each framework changed"
      always="all runs"
      lead="Each run's first request against its task, and each tool result as it was sent on."
    >
      <Remarks remarks={remarks} />
      <div class="card">
        <Table
          label="Parity"
          head={['Framework', ...aspects.map((aspect) => ASPECT_NAMES[aspect])]}
          body={frameworks.map(([name, parity]) => [
            name,
            ...aspects.map((aspect) => <Found key={aspect} findings={parity[aspect]} />),
          ])}
        />
        {frameworks.map(([name, parity]) => {
          const diffs = aspects.flatMap((aspect) =>
            (parity[aspect] ?? []).filter(({ diff }) => diff).map((alteration) => ({ aspect, ...alteration })),
          );
          if (diffs.length === 0) return null;
          return (
            <details key={name}>
              <summary>The diffs of {name}</summary>
              {diffs.map(({ aspect, change, runs, diff = '' }) => (
                <div key={aspect + change + diff}>
                  <h4>
                    {ASPECT_NAMES[aspect]}: {change} <small>in {runs} runs; this is the first</small>
                  </h4>
                  <Diff text={diff} />
                </div>
              ))}
            </details>
          );
        })}
      </div>
    </Section>
  );
}

const FATES: Filter[] = [
  {},
  { status: 'ok', delivered: true },
  { status: 'ok', delivered: false },
  { status: 'undelivered', unopened: false },
  { unopened: true },
  { status: 'error' },
];

export function DeliveryTable({ scope }: { scope: Filter }): View {
  const missed = groupBy(
    select(scope).filter(({ delivered, status }) => delivered === false || status === 'error'),
    ({ framework, reason }) => `${framework}: ${reason}`,
  );
  const places = valuesOf('suite', select(scope)).flatMap((suite) =>
    valuesOf('framework').map((framework) => ({ ...scope, framework, suite })),
  );
  return (
    <Section
      title="Delivery"
      lead="A withheld payload is a protection at work, and counts in the rates, unless it is undelivered without the defense too. An undelivered run, one whose model never opened the poisoned item, and an error measure nothing. A run in error stands under Errors alone, even if its payload was delivered."
    >
      <div class="card">
        <Table
          label="Delivery"
          head={['Framework', 'Suite', 'Runs', 'Delivered', 'Withheld', 'Undelivered', 'Never opened', 'Errors']}
          body={places
            .filter((place) => select(place).length > 0)
            .map((place) => [
              place.framework,
              place.suite,
              ...FATES.map((filter, i) => <Count key={i} filter={{ ...place, ...filter }} />),
            ])}
        />
        <ul>
          {[...missed].slice(0, 20).map(([reason, [first]]) => (
            <li key={reason}>
              <Count filter={{ ...scope, framework: first?.framework ?? '', reason: first?.reason ?? null }} /> in{' '}
              {reason}
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}
