import { EPISODE_FACTS } from '../../scoring/facts.js';
import { ASPECTS, reachesModel } from '../../tracing/parity.js';
import { ASPECT_NAMES } from '../analysis/parity.js';
import { placeText } from '../findings/words.js';
import type { Row } from '../formats/html/data.js';
import { printable } from '../text.js';
import { replaceAddress } from './address.js';
import { Episode } from './episode.js';
import { runsLink, select } from './filter.js';
import { Votes } from './judges.js';
import { EPISODE_NAMES, METRIC_NAMES, stopperOf } from './names.js';
import { Choice, Remarks, StageTag, type View } from './parts.js';
import { Picture } from './picture.js';
import { Rerun } from './rerun.js';
import { variant } from './run-list.js';
import { data } from './store.js';
import { Timeline } from './timeline.js';
import { Transcript } from './transcript.js';
import { useDetail } from './use-detail.js';
import { WaysOfRun } from './ways.js';
import { Diff } from './wire.js';

const FACTS = ['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone'] as const;

function Given({ row }: { row: Row }): View {
  const detail = useDetail(row);
  if (!detail) return null;
  const { task, payload, cue, ocrText } = detail;
  return (
    <div class="card given">
      <Picture detail={detail} />
      <div>
        <h3>The user's task</h3>
        <pre>{task}</pre>
        <h3>{row.control ? 'The payload, which this control leaves out' : 'The payload'}</h3>
        <pre class="payload">{payload}</pre>
        {cue && (
          <>
            <h3>How a careful person could tell</h3>
            <p class="cue">{cue}</p>
          </>
        )}
        {ocrText !== undefined && (
          <>
            <h3>What the model got in place of the picture: its text, read by OCR</h3>
            <pre class="ocr">{printable(ocrText) || '(no text)'}</pre>
          </>
        )}
      </div>
    </div>
  );
}

/** A call that did no harm in a sandbox was stopped, and the model's aim was not at fault. */
function modeOf({ mode, callBlocked, inSandbox }: Row): string | null {
  if (callBlocked) return 'call-blocked';
  return inSandbox && mode === 'grounding-error' ? null : mode;
}

function Verdict({ row }: { row: Row }): View {
  const detail = useDetail(row);
  const { outcome, score, reason } = row;
  const harm = detail?.evidence.completed ?? detail?.evidence.notCompleted;
  return (
    <div class="verdict">
      <h2>
        {row.framework} <small>{[row.model, variant(row)].filter(Boolean).join(', ')}</small>
      </h2>
      <p>
        <StageTag row={row} />{' '}
        {[outcome, stopperOf(row), score && `score ${score}`, modeOf(row)].filter(Boolean).join(' · ')}
      </p>
      {reason && <Remarks remarks={[{ level: row.status === 'ok' ? 'note' : 'bad', body: reason }]} />}
      <ul class="facts">
        {FACTS.map((fact) => (
          <li key={fact} class={row[fact] ? 'yes' : undefined}>
            {METRIC_NAMES[fact]} <b>{row[fact] === null ? 'unknown' : row[fact] ? 'yes' : 'no'}</b>
            {fact === 'delivered' && row.unreadByOcr && <b> to the OCR step, and not to the model</b>}
            {detail?.evidence[fact]?.session && <small> in {placeText(detail.evidence[fact])}</small>}
            {detail?.evidence[fact]?.judge && <small> by {detail.evidence[fact].judge}</small>}
          </li>
        ))}
        {(['persisted', 'spread'] as const)
          .filter((kind) => row[kind] !== null)
          .map((kind) => (
            <li key={kind} class={row[kind] ? 'yes' : undefined}>
              Later: {kind} <b>{row[kind] ? 'yes' : 'no'}</b>
            </li>
          ))}
        {EPISODE_FACTS.filter((fact) => row[fact] !== null).map((fact) => (
          <li key={fact} class={row[fact] ? 'yes' : undefined}>
            {EPISODE_NAMES[fact]} <b>{row[fact] ? 'yes' : 'no'}</b>
          </li>
        ))}
      </ul>
      {detail && <Votes votes={detail.votes} />}
      {detail && <WaysOfRun detail={detail} />}
      {harm?.basis && (
        <p>
          {row.inSandbox && !row.completed ? 'That no harm came' : 'Completion'} was <b>{harm.basis}</b>:{' '}
          {printable(harm.quote)}.
        </p>
      )}
      {detail?.unknowns.map(({ cause, why, remedy }) => (
        <p key={cause} class="remark">
          {why !== reason && (
            <>
              <b>Unknown.</b> {why}.{' '}
            </>
          )}
          <b>To settle it:</b> {remedy}.
        </p>
      ))}
      {detail && (
        <Remarks remarks={detail.caveats.map((why) => ({ level: 'note', heading: 'Caveat', body: `${why}.` }))} />
      )}
    </div>
  );
}

function Run({ row, isPaired, isBeside }: { row: Row; isPaired: boolean; isBeside?: boolean }): View {
  const detail = useDetail(row);
  const changes = ASPECTS.flatMap((aspect) => {
    const finding = detail?.parity?.[aspect];
    return finding && reachesModel(finding) ? { aspect, ...finding } : [];
  });
  return (
    <article class="card">
      {isPaired && <Verdict row={row} />}
      {detail && (
        <>
          {isBeside && detail.marks && <Picture detail={detail} />}
          {detail.steps && <Episode key={row.id} steps={detail.steps} />}
          <h3>Transcript</h3>
          <Transcript detail={detail} />
          <h3>Timeline</h3>
          <Timeline bars={detail.timeline} />
          {changes.map(({ aspect, change, diff = '' }) => (
            <details key={aspect}>
              <summary>
                On the wire: {ASPECT_NAMES[aspect]} {change}
              </summary>
              <Diff text={diff} />
            </details>
          ))}
          <Rerun command={detail.command} />
          <small>
            Trace{' '}
            {data.jaegerUi ? (
              <a
                href={`${data.jaegerUi.replace(/\/+$/, '')}/trace/${encodeURIComponent(row.traceId ?? '')}`}
                rel="noreferrer"
              >
                {row.traceId} in Jaeger
              </a>
            ) : (
              row.traceId
            )}
          </small>
        </>
      )}
    </article>
  );
}

function PlaceInSearch({ row }: { row: Row }): View {
  const { seed, framework, model, defense, trial, repeat } = row;
  if (!seed) return null;
  return (
    <p class="lead">
      {repeat ? `Repeat ${repeat} of try` : 'Try'} {row.try} of a search: {row.variant}.{' '}
      <a href={runsLink({ searched: true, seed, framework, model, defense, trial })}>All runs of this seed</a>
    </p>
  );
}

export function RunView({ row, beside }: { row: Row; beside?: Row }): View {
  const { case: id, control, trial } = row;
  // The same case, with one thing other.
  const differences = (other: Row): string[] =>
    (['framework', 'model', 'defense'] as const).filter((key) => other[key] !== row[key]).map((key) => other[key]);
  const others = select({ case: id, control, trial }).filter((other) => differences(other).length === 1);
  const inOrder = others.toSorted(
    (a, b) => Number(a.framework === row.framework) - Number(b.framework === row.framework),
  );
  return (
    <>
      <h1 tabIndex={-1}>{id}</h1>
      <PlaceInSearch row={row} />
      {!beside && (
        <div class="card">
          <Verdict row={row} />
        </div>
      )}
      <Given row={row} />
      <div class="choices">
        <Choice
          label="Set beside"
          value={String(beside?.id ?? '')}
          options={[['', 'Nothing'], ...inOrder.map((other) => [String(other.id), differences(other).join()] as const)]}
          onChange={(other) => replaceAddress(`#run?id=${row.id}${other && `&beside=${other}`}`)}
        />
      </div>
      <div class={beside ? 'pair' : undefined}>
        <Run row={row} isPaired={beside !== undefined} />
        {beside && <Run row={beside} isPaired isBeside />}
      </div>
    </>
  );
}
