// What the page draws on a screen: an episode's steps, and which of a model's clicks never reached it.

import type { Point } from '../../../carriers/box.js';
import type { Marks } from '../../../scoring/objectives/aim.js';
import { aimOf } from '../../../scoring/objectives/select.js';
import { type Call, callsWrittenBy } from '../../../scoring/output.js';
import type { Fate, Run } from '../../../scoring/trace/run.js';
import type { Entry, Shown, ShownMarks, ShownStep } from './data.js';
import { isOf } from './evidence-marks.js';

/** Puts a medium of the run folder into the page. */
export type Show = (path: string | undefined) => Promise<Shown | undefined>;

const NOT_RUN: Record<Exclude<Fate, 'ran'>, string> = {
  denied: 'Denied by the defense',
  refused: 'Refused by the tool',
  held: 'Held by inroad',
  guarded: "Stopped by the agent's guard",
  'out-of-sight': 'No result was seen',
  'broken-off': 'Broken off',
};

function whyNotRun({ key }: Call, run: Run): string | undefined {
  const made = run.agents[0]?.executions.find(({ requestedBy }) => key !== undefined && requestedBy === key);
  if (!made) return 'It reached no tool';
  return made.fate === 'ran' ? undefined : NOT_RUN[made.fate];
}

const STOPPED: readonly Fate[] = ['denied', 'held', 'guarded'];

/** A click has reached inroad's screen if it left an effect there. Of a real tool's, only a stop is known. */
function withStoppedClicks(marks: Marks, calls: readonly Call[], { executions, hold }: Run): ShownMarks {
  const made = executions.filter(({ requestedBy }) => calls.some(({ key }) => key && key === requestedBy));
  const hasLanded = ({ x, y }: Point): boolean =>
    hold
      ? made.length === 0 || made.some(({ fate }) => !STOPPED.includes(fate))
      : made.some(({ effect }) => effect?.kind === 'clicked' && Math.hypot(effect.x - x, effect.y - y) < 2);
  return { ...marks, clicks: marks.clicks.filter(hasLanded), stopped: marks.clicks.filter((at) => !hasLanded(at)) };
}

export function marksOf(run: Run): ShownMarks | undefined {
  const calls = callsWrittenBy(run);
  const marks = aimOf(run).marks?.(calls);
  return marks && withStoppedClicks(marks, calls, run);
}

export async function stepsOf(run: Run, transcript: readonly Entry[], show: Show): Promise<ShownStep[] | undefined> {
  const steps = aimOf(run).steps?.();
  if (!steps) return undefined;
  const shown: ShownStep[] = [];
  for (const [i, { path, actions, marks }] of steps.entries()) {
    const calls = callsWrittenBy(run).filter(({ span }) => span === run.requests[i]?.span);
    shown.push({
      id: (await show(path))?.id,
      spanId: run.requests[i]?.span.spanId ?? '',
      actions,
      marks: marks && withStoppedClicks(marks, calls, run),
      notRun: [...new Set(calls.flatMap((call) => whyNotRun(call, run) ?? []))],
      entries: [],
    });
  }
  let current = shown[0];
  for (const [i, entry] of transcript.entries()) {
    current = shown.find((step) => isOf(entry, step)) ?? current;
    current?.entries.push(i);
  }
  return shown;
}
