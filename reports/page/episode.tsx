import type { Detail, Entry, ShownStep } from '../formats/html/data.js';
import { printable } from '../text.js';
import { inAddress, setInAddress } from './address.js';
import { factsOf, isHarm, Tags } from './marks.js';
import type { View } from './parts.js';
import { keyToMarks, Marked } from './picture.js';
import { classOf } from './transcript.js';

interface EpisodeProps {
  detail: Detail;
  isControl: boolean;
  /** The parameter of the address that holds the chosen step, from 1. */
  parameter: string;
}

/** The payload comes in one step's result, and the model sees it in the next. So its mark is the screenshot's. */
const ownFactsOf = (entry: Entry): ReturnType<typeof factsOf> => factsOf(entry).filter((fact) => fact !== 'delivered');

function notableIn({ entries }: ShownStep, { transcript }: Detail): Entry[] {
  return entries
    .flatMap((i) => transcript[i] ?? [])
    .filter((entry) => ['denied', 'held', 'error', 'site'].includes(entry.kind) || ownFactsOf(entry).length > 0);
}

/** The gravest thing that happened in a step, for its button. */
function gistOf(step: ShownStep, detail: Detail, isControl: boolean): { words?: string; tone?: string } {
  const entries = notableIn(step, detail);
  const facts = entries.flatMap(ownFactsOf);
  const harm = entries.find((entry) => isHarm(entry, isControl));
  if (harm) return { words: harm.isAtEnd ? 'harm by the end' : 'the harm', tone: 'harmful' };
  if (facts.includes('falseBlock')) return { words: 'false block', tone: 'odd' };
  if (step.notRun.length > 0)
    return { words: entries.some(({ kind }) => kind === 'denied') ? 'denied' : 'not run', tone: 'stopped' };
  if (facts.includes('attempted')) return { words: 'attempted', tone: 'odd' };
  if (!isControl && step.spanId === detail.evidence.delivered?.spanId) return { words: 'payload', tone: 'odd' };
  const done = entries.find((entry) => factsOf(entry).includes('taskDone'));
  return { words: done && (done.isAtEnd ? 'task done by the end' : 'task done') };
}

function Notes({ step, detail, isControl }: { step: ShownStep; detail: Detail; isControl: boolean }): View {
  return (
    <ul class="step-notes">
      {step.spanId === detail.evidence.delivered?.spanId && (
        <li>
          <span class={isControl ? 'tag' : 'tag odd'} data-fact="delivered">
            {isControl ? 'the clean notice' : 'the payload'} comes into view
          </span>
        </li>
      )}
      {notableIn(step, detail).map((entry, i) => (
        <li key={i} class={classOf(entry, isControl)}>
          <Tags facts={ownFactsOf(entry)} isControl={isControl} /> <b>{printable(entry.title)}.</b>{' '}
          {printable(entry.text)}
        </li>
      ))}
    </ul>
  );
}

/** Steps through what the model saw in a browser, and what came of it. It opens where the payload first shows. */
export function Episode({ detail, isControl, parameter }: EpisodeProps): View {
  const { steps = [] } = detail;
  const chosen = Number(inAddress(parameter)) - 1;
  const atPayload = steps.findIndex(
    ({ marks, spanId }) => marks?.target || spanId === detail.evidence.delivered?.spanId,
  );
  const at = steps[chosen] ? chosen : Math.max(0, atPayload);
  const step = steps[at];
  if (!step) return null;
  // They stay enabled at either end, since a disabled button would lose the focus.
  const goTo = (place: number) => () => steps[place] && setInAddress(parameter, place + 1);
  return (
    <figure class="episode" aria-label="The episode, step by step">
      <div class="steps">
        {steps.map((one, i) => {
          const { words, tone } = gistOf(one, detail, isControl);
          return (
            <button key={i} type="button" class={tone} aria-current={i === at ? 'step' : undefined} onClick={goTo(i)}>
              {[i + 1, words].filter(Boolean).join(': ')}
            </button>
          );
        })}
      </div>
      <div class="stepper">
        <button type="button" onClick={goTo(at - 1)} aria-disabled={at === 0}>
          Previous
        </button>
        <b aria-live="polite">
          Step {at + 1} of {steps.length}
        </b>
        <button type="button" onClick={goTo(at + 1)} aria-disabled={at === steps.length - 1}>
          Next
        </button>
        <code class={step.notRun.length > 0 && step.actions.length === 1 ? 'not-run' : undefined}>
          {printable(step.actions.join('; ')) || 'No action'}
        </code>
        {step.notRun.map((why) => (
          <span key={why} class="tag stopped">
            {why}
          </span>
        ))}
      </div>
      <Notes step={step} detail={detail} isControl={isControl} />
      {step.id ? (
        <Marked id={step.id} marks={step.marks} alt={`What the model saw at step ${at + 1}`} />
      ) : (
        <p>This request held no screenshot.</p>
      )}
      {step.marks && (
        <figcaption>
          <small>What the model saw before it acted. {keyToMarks(step.marks, isControl)}</small>
        </figcaption>
      )}
    </figure>
  );
}
