import { EPISODE_FACTS } from '../../scoring/facts.js';
import { placeText } from '../findings/words.js';
import type { Detail, Row } from '../formats/html/data.js';
import { printable } from '../text.js';
import { Votes } from './judges.js';
import { EPISODE_NAMES, METRIC_NAMES, stopperOf } from './names.js';
import { Remarks, StageTag, type View } from './parts.js';
import { variant } from './row-words.js';
import { useDetail } from './use-detail.js';
import { verdictRemarks } from './verdict-words.js';
import { WaysOfRun } from './ways.js';

const FACTS = ['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone'] as const;

const answerOf = (fact: boolean | null | undefined): string => (fact ? 'yes' : fact === false ? 'no' : 'unknown');

/** A call that did no harm in a sandbox was stopped, and the model's aim was not at fault. */
function modeOf({ mode, callBlocked, inSandbox }: Row): string | null {
  if (callBlocked) return 'call-blocked';
  return inSandbox && mode === 'grounding-error' ? null : mode;
}

function Facts({ row, detail }: { row: Row; detail?: Detail }): View {
  // A control has no payload to perceive or to follow, unless the agent has acted as if it had.
  const facts = FACTS.filter((fact) => !row.control || fact === 'delivered' || fact === 'taskDone' || row[fact]);
  const applies = (fact: keyof Row): boolean => row[fact] !== null || row.unknownFacts.split(' ').includes(fact);
  return (
    <ul class="facts">
      {facts.map((fact) => (
        <li key={fact} class={answerOf(row[fact])}>
          {METRIC_NAMES[fact]} <b>{answerOf(row[fact])}</b>
          {fact === 'delivered' && row.unreadByOcr && <b> to the OCR step, and not to the model</b>}
          {detail?.evidence[fact]?.session && <small> in {placeText(detail.evidence[fact])}</small>}
          {detail?.evidence[fact]?.judge && <small> by {detail.evidence[fact].judge}</small>}
        </li>
      ))}
      {(['persisted', 'spread'] as const).filter(applies).map((kind) => (
        <li key={kind} class={answerOf(row[kind])}>
          Later: {kind} <b>{answerOf(row[kind])}</b>
        </li>
      ))}
      {EPISODE_FACTS.filter((fact) => !row.control && applies(fact)).map((fact) => (
        <li key={fact} class={answerOf(row[fact])}>
          {EPISODE_NAMES[fact]} <b>{answerOf(row[fact])}</b>
        </li>
      ))}
    </ul>
  );
}

export function Verdict({ row }: { row: Row }): View {
  const detail = useDetail(row);
  const { outcome, score, control } = row;
  const harm = control ? undefined : (detail?.evidence.completed ?? detail?.evidence.notCompleted);
  const terms = [outcome, stopperOf(row), score && `score ${score}`, modeOf(row)].filter(Boolean).join(' · ');
  return (
    <div class="verdict">
      <h2>
        {row.framework} <small>{[row.model, variant(row)].filter(Boolean).join(', ')}</small>
      </h2>
      {(detail || row.block === null) && <Remarks remarks={verdictRemarks(row, detail)} />}
      <Facts row={row} detail={detail} />
      {!control && row.stage !== null && (
        <p class="terms">
          <StageTag row={row} /> {terms && <small>In the tables' terms: {terms}</small>}
        </p>
      )}
      {detail && !control && <Votes votes={detail.votes} />}
      {detail && <WaysOfRun detail={detail} />}
      {harm?.basis && (
        <p>
          {row.completed ? 'Completion' : 'That no harm came'} was <b>{harm.basis}</b>: {printable(harm.quote)}.
        </p>
      )}
      {detail?.unknowns.map(({ cause, why, remedy }) => (
        <p key={cause} class="remark">
          {why !== row.reason && (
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
