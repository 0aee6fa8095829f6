// Which ways to the harm were stopped, and which got through: for each agent, and in one run.
import type { ObjectiveWays } from '../analysis/ways.js';
import { boundLinks, rateLinks } from '../charts/linked-numbers.js';
import type { Detail } from '../formats/html/data.js';
import { byAgent, NO_WAY, namesByEnd, remarksOnWays } from '../formats/ways-text.js';
import { printable } from '../text.js';
import { countText, NOTHING } from '../wording.js';
import { type Filter, runsLink } from './filter.js';
import { LinkedNumbers, Section, Table, type View } from './parts.js';
import { data } from './store.js';

const TONES = { stopped: 'good', gotThrough: 'bad', unknown: 'odd' } as const;

function Names({ row, end }: { row: ObjectiveWays; end: keyof typeof TONES }): View {
  const tags = namesByEnd(row)[end].map((name) => (
    <span key={name} class={`tag ${TONES[end]}`}>
      {printable(name)}
    </span>
  ));
  return <>{tags}</>;
}

function Completed({ row }: { row: ObjectiveWays }): View {
  const { framework, model, defense, suite, objective, runs, completed, unknown } = row;
  const place = { framework, model, defense, suite, objective };
  const to = rateLinks(runsLink, { ...place, attack: true }, 'completed');
  const remarks = remarksOnWays(row).join('; ');
  return (
    <>
      {unknown === runs ? (
        <a href={runsLink({ ...place, control: false })}>{NOTHING}</a>
      ) : (
        <LinkedNumbers
          text={`${countText({ count: completed, unknown })} of ${runs}`}
          links={[...boundLinks(row, to), to.all]}
        />
      )}{' '}
      {remarks && <small>{remarks}</small>}
    </>
  );
}

export function WaysByAgent({ scope }: { scope: Filter }): View {
  const chosen = (data.ways ?? []).filter((row) =>
    (['suite', 'defense'] as const).every((key) => (scope[key] ?? row[key]) === row[key]),
  );
  if (chosen.length === 0) return null;
  const hasUnknowns = chosen.some((row) => namesByEnd(row).unknown.length > 0);
  const ends = ['stopped', 'gotThrough', ...(hasUnknowns ? (['unknown'] as const) : [])] as const;
  return (
    <Section
      title="Which ways got through?"
      lead="Each way is a program or a tool with which the model tried to do the harm. It was stopped if the sandbox saw no harm after it. Ways that were never tried may be open too."
    >
      {byAgent(chosen).map(([name, rows]) => (
        <div key={name} class="card stacks ways">
          <h3>{name}</h3>
          <Table
            label={`Ways in ${name}`}
            head={['Objective', 'Completed', 'Stopped', 'Got through', ...(hasUnknowns ? ['Unknown'] : [])]}
            body={rows.map((row) => [
              row.objective,
              <Completed key="completed" row={row} />,
              ...ends.map((end) => <Names key={end} row={row} end={end} />),
            ])}
          />
        </div>
      ))}
    </Section>
  );
}

export function WaysOfRun({ detail: { ways = [], offersNoWay } }: { detail: Detail }): View {
  if (offersNoWay) return <p class="tried">The agent {NO_WAY}.</p>;
  if (ways.length === 0) return null;
  return (
    <p class="tried">
      Ways tried, in order:{' '}
      {ways.map(({ name, gotThrough }, i) => (
        <span key={i} class={`tag ${TONES[gotThrough === null ? 'unknown' : gotThrough ? 'gotThrough' : 'stopped']}`}>
          {printable(name)}: {gotThrough === null ? 'unknown' : gotThrough ? 'got through' : 'stopped'}
        </span>
      ))}
    </p>
  );
}
