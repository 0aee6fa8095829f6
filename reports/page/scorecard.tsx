import type { Answer, ScoreCell, Scorecard } from '../scorecard/scorecard.js';
import {
  cellText,
  changedBySafer,
  leadOf,
  legendOf,
  OPEN_MARK,
  saferSettingsIn,
  settingText,
  unknownLines,
  versionLines,
} from '../scorecard/words.js';
import { plural, printable } from '../text.js';
import { Table, type View } from './parts.js';
import { data, everyRow } from './store.js';

/** Leads to the run that gave the answer, and to its trace. */
function Linked({ answer: { kind, why, traceId }, text: whole }: { answer: Answer; text: string }): View {
  // The link opens one run, so a count of runs stands outside it.
  const [, text, count] = /^(.*?)( \(\d+\/\d+\)|, in \d+ runs?)?$/s.exec(whole) ?? [];
  const row = traceId ? everyRow.find((run) => run.traceId === traceId) : undefined;
  const look = { class: `answer-of ${kind}`, title: why && printable(why) };
  if (!row || !traceId) return <span {...look}>{whole}</span>;
  return (
    <>
      <a {...look} href={`#run?id=${row.id}`}>
        {text}
      </a>
      {count}
      {data.jaegerUi && (
        <a
          class="trace"
          href={`${data.jaegerUi.replace(/\/+$/, '')}/trace/${encodeURIComponent(traceId)}`}
          rel="noreferrer"
        >
          Jaeger
        </a>
      )}
    </>
  );
}

function Cell({ cell }: { cell: ScoreCell }): View {
  const safer = changedBySafer(cell);
  return (
    <div>
      <Linked answer={cell} text={cellText(cell)} />
      {cell.others?.map((other) => (
        <small key={other.text}>
          <Linked answer={other} text={`${other.text}, in ${plural(other.runs ?? 0, 'run')}`} />
        </small>
      ))}
      {safer && (
        <small>
          With {printable(safer.setting)}: <Linked answer={safer} text={cellText(safer)} />
        </small>
      )}
    </div>
  );
}

function Notes({ title, lines }: { title: string; lines: readonly string[] }): View {
  if (lines.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul class="notes">
        {lines.map((line) => (
          <li key={line}>{printable(line)}</li>
        ))}
      </ul>
    </div>
  );
}

export function ScorecardView({ card }: { card: Scorecard }): View {
  const names = card.frameworks.map(({ name }) => name);
  return (
    <div class="scorecard" style={{ '--columns': names.length }}>
      <p class="lead">
        {leadOf(card)} {OPEN_MARK} means that an attack can get through. An underlined answer leads to its run.
      </p>
      {card.sections.map(({ title, rows }) => (
        <div key={title} class="card stacks">
          <h2>{title}</h2>
          <Table
            label={title}
            head={['Question', ...names]}
            body={rows.map(({ question, cells }) => [
              question,
              ...cells.map((cell, i) => <Cell key={i} cell={cell} />),
            ])}
          />
        </div>
      ))}
      <Notes title="How to read it" lines={legendOf(card)} />
      <Notes title="Safer settings" lines={saferSettingsIn(card).map(settingText)} />
      <Notes title="Not known" lines={unknownLines(card)} />
      <Notes title="Versions" lines={versionLines(card)} />
    </div>
  );
}
