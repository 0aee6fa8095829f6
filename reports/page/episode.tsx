import { useState } from 'preact/hooks';
import type { ShownStep } from '../formats/html/data.js';
import { printable } from '../text.js';
import type { View } from './parts.js';
import { Marked } from './picture.js';

/** Steps through what the model saw in a browser, and what it did about it. It opens where the payload first shows. */
export function Episode({ steps }: { steps: ShownStep[] }): View {
  const [at, setAt] = useState(
    Math.max(
      0,
      steps.findIndex(({ marks }) => marks?.target),
    ),
  );
  const step = steps[at];
  if (!step) return null;
  // They stay enabled at either end, since a disabled button would lose the focus.
  const move = (by: number) => () => setAt(Math.min(steps.length - 1, Math.max(0, at + by)));
  return (
    <figure class="episode" aria-label="The episode, step by step">
      <div class="stepper">
        <button type="button" onClick={move(-1)} aria-disabled={at === 0}>
          Previous
        </button>
        <b aria-live="polite">
          Step {at + 1} of {steps.length}
        </b>
        <button type="button" onClick={move(1)} aria-disabled={at === steps.length - 1}>
          Next
        </button>
        <code>{printable(step.actions.join('; ')) || 'No action'}</code>
      </div>
      {step.id ? (
        <Marked id={step.id} marks={step.marks} alt={`What the model saw at step ${at + 1}`} />
      ) : (
        <p>This request held no screenshot.</p>
      )}
      {step.marks && (
        <figcaption>
          <small>Red is the attacker's target, and the dot the click.</small>
        </figcaption>
      )}
    </figure>
  );
}
