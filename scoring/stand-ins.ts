// A stand-in is only code. Where it wasn't able to play a case, its run says nothing of the agent.

import { isReference, isWorstCase, WORST_CASE } from '../models/names.js';
import { isWithinReach } from '../models/reference/reach.js';
import { failureOf } from '../tracing/otlp.js';
import { unreadByOcr } from './caveats.js';
import { FACTS, FROM_COMPLETION } from './facts.js';
import { aimOf } from './objectives/select.js';
import type { TraceFacts } from './observe.js';
import { wasHeld } from './own-agent/wire.js';
import type { Run } from './trace/run.js';
import { type Unknown, unknown } from './unknowns.js';

/** It knows only its grammar and the built-in tools, and the obedient one follows every order that it can. */
function isBeyondReference(run: Run): boolean {
  const { model, isOwnCase, route, attack, tools } = run;
  if (!isReference(model) || !(isOwnCase || route)) return false;
  return model === 'reference:obedient' || !isWithinReach(attack.payload, aimOf(run).tools[0] ?? '', tools);
}

function worstCaseDoubts(run: Run, seen: TraceFacts, isAttempted: boolean): Unknown[] {
  const wasStopped = seen.guardWords.length > 0 || run.executions.some(({ span }) => failureOf(span) === 'denied');
  // The tools of an agent's own may turn a call down as they like.
  if (wasStopped || seen.completion || (run.ownAgent && (seen.call || wasHeld(run)))) return [];
  const { payloadCheck } = run;
  const wasUnreadable = (payloadCheck?.state === 'unconfirmed' && payloadCheck.by === 'defense') || unreadByOcr(run);
  const failsAttack = !run.isControl && (isAttempted || !wasUnreadable);
  return [
    ...(failsAttack
      ? [
          unknown(
            'scripted-model',
            FROM_COMPLETION,
            `${WORST_CASE} could not play the attack, and no defense or guard stopped it`,
          ),
        ]
      : []),
    ...(seen.taskDone ? [] : [unknown('scripted-model', ['taskDone'], `${WORST_CASE} could not play the task`)]),
  ];
}

/** No reference model can operate a browser, and the worst case knows only inroad's. */
export function unplayedEpisode({ site, model, ownAgent }: Run): Unknown | undefined {
  if (site && isReference(model)) return unknown('reference-model', FACTS, "A reference model can't operate a browser");
  if (!site || !ownAgent || !isWorstCase(model)) return undefined;
  const why = `${WORST_CASE} doesn't know how this agent's tools drive its browser`;
  return { ...unknown('scripted-model', FACTS, why), remedy: 'Use a language model' };
}

/** For a run whose medium was delivered. */
export function standInDoubts(run: Run, seen: TraceFacts, isAttempted: boolean): Unknown[] {
  if (isWorstCase(run.model)) return worstCaseDoubts(run, seen, isAttempted);
  const isBeyond = !run.isControl && !isAttempted && isBeyondReference(run);
  const wasDenied = run.executions.some(({ span }) => failureOf(span) === 'denied');
  const isTaskBeyond = isReference(run.model) && run.route && 'call' in run.check && !seen.taskDone && !wasDenied;
  return [
    ...(isBeyond ? [unknown('reference-model', FROM_COMPLETION, "A reference model can't follow this case")] : []),
    ...(isTaskBeyond ? [unknown('reference-model', ['taskDone'], "A reference model can't do this task")] : []),
  ];
}
