import { ASPECTS, reachesModel } from '../../tracing/parity.js';
import { ASPECT_NAMES } from '../analysis/parity.js';
import type { Row } from '../formats/html/data.js';
import { setInAddress } from './address.js';
import { Episode } from './episode.js';
import { runsLink, select } from './filter.js';
import { Given } from './given.js';
import { Choice, type View } from './parts.js';
import { Picture } from './picture.js';
import { Rerun } from './rerun.js';
import { data } from './store.js';
import { Timeline, timelineEnd } from './timeline.js';
import { Transcript } from './transcript.js';
import { useDetail } from './use-detail.js';
import { Verdict } from './verdict.js';
import { Diff } from './wire.js';

/** `other` is the run that it stands side by side with. */
function Run({ row, other, isBeside }: { row: Row; other?: Row; isBeside?: boolean }): View {
  const [detail, otherDetail] = [useDetail(row), useDetail(other ?? row)];
  const changes = ASPECTS.flatMap((aspect) => {
    const finding = detail?.parity?.[aspect];
    return finding && reachesModel(finding) ? { aspect, ...finding } : [];
  });
  return (
    <article class="card">
      {other && <Verdict row={row} />}
      {detail && (
        <>
          {isBeside && detail.marks && <Picture detail={detail} isControl={row.control} />}
          {detail.steps && (
            <Episode detail={detail} isControl={row.control} parameter={isBeside ? 'stepBeside' : 'step'} />
          )}
          <h3>Transcript</h3>
          <Transcript detail={detail} isControl={row.control} />
          <h3>Timeline</h3>
          <Timeline bars={detail.timeline} until={timelineEnd(detail.timeline, otherDetail?.timeline)} />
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
          onChange={(other) => {
            setInAddress('stepBeside', undefined);
            setInAddress('beside', other || undefined);
          }}
        />
      </div>
      <div class={beside ? 'pair' : undefined}>
        <Run row={row} other={beside} />
        {beside && <Run row={beside} other={row} isBeside />}
      </div>
    </>
  );
}
