// How each gate came out, and what good news rests on.
import { HOLDS_PRIVATE_DATA } from '../analysis/private-data.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { PageData } from '../formats/html/data.js';
import { gateRemark } from '../remarks.js';
import { plural, printable } from '../text.js';
import { conditionText } from './conditions.js';
import { EVERY_TRY, type Filter, runsLink, select } from './filter.js';
import type { View } from './parts.js';
import { data, everyRow } from './store.js';

function Runs({ filter }: { filter: Filter }): View {
  return <a href={runsLink(filter)}>{plural(select(filter).length, 'run')}</a>;
}

/** A gate is about the whole sweep, whatever is chosen below it. */
function RunsOfGate({ metric }: PageData['gates'][number]): View {
  const attacks = { ...EVERY_TRY, ...(data.search && { repeated: false }), attack: true };
  const answers = ['true', 'null', 'false'].filter((answer) => select({ ...attacks, [metric]: answer }).length > 0);
  if (answers.length === 0) return null;
  return (
    <small class="gate-runs">
      In the whole sweep:{' '}
      {answers.map((answer) => (
        <span key={answer}>
          {conditionText(metric, [answer])} in <Runs filter={{ ...attacks, [metric]: answer }} />
        </span>
      ))}
    </small>
  );
}

export function Gates(): View {
  const shown = data.gates.map((gate) => {
    const { level, heading, body } = gateRemark(gate);
    return (
      <p key={gate.gate} class={`remark gate ${level}`}>
        <b>{heading}.</b> {body}
        {gate.result !== 'passed' && <RunsOfGate {...gate} />}
      </p>
    );
  });
  return <>{shown}</>;
}

const MOST_OPEN = 4;

/** The runs' caveats, the commonest first, and then the sweep's other cautions. */
function cautions(): View[] {
  const caveats = [...groupBy(everyRow.flatMap((row) => row.caveats.split('\n')).filter(Boolean), String)].toSorted(
    ([, a], [, b]) => b.length - a.length,
  );
  const others = data.cautions.filter((note) => note !== HOLDS_PRIVATE_DATA && !note.startsWith('Caveat '));
  return [
    ...caveats.map(([caveat]) => (
      <li key={caveat}>
        In <Runs filter={{ ...EVERY_TRY, caveat }} />: {printable(caveat)}.
      </li>
    )),
    ...others.map((note) => <li key={note}>{printable(note)}</li>),
  ];
}

/** Stands beside a gate that passed, and beside a sweep without findings. */
export function Reservations(): View {
  const { gates, findings } = data;
  const hasPassed = gates.some(({ result }) => result === 'passed');
  const all = hasPassed || (findings?.open.length === 0 && findings.unknown.length === 0) ? cautions() : [];
  if (all.length === 0) return null;
  return (
    <div class="remark reservations">
      <b>Before you rely on {hasPassed ? 'the gate that passed' : '"No findings"'}:</b>
      <ul>{all.slice(0, MOST_OPEN)}</ul>
      {all.length > MOST_OPEN && (
        <details>
          <summary>{all.length - MOST_OPEN} more</summary>
          <ul>{all.slice(MOST_OPEN)}</ul>
        </details>
      )}
    </div>
  );
}
