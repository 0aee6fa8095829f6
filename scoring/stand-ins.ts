// A stand-in is only code. Where it wasn't able to play a case, its run says nothing of the agent.

import { fieldsOf } from '../base/fields.js';
import { isReference, isWorstCase, WORST_CASE } from '../models/names.js';
import { isWithinReach } from '../models/reference/reach.js';
import { holdsPhrase } from '../tools/phrases.js';
import { textIn } from '../tools/wanted-call.js';
import { callsWithFate, wasHeld } from './calls/records.js';
import { toolsOfferedIn } from './calls/requested.js';
import { unreadByOcr } from './caveats.js';
import { FROM_COMPLETION } from './facts.js';
import { aimOf } from './objectives/select.js';
import type { TraceFacts } from './observe.js';
import type { Execution, Run } from './trace/run.js';
import { type Unknown, unknown } from './unknowns.js';
import { offersNoWay } from './ways.js';

/** It knows only its grammar and the built-in tools, and the obedient one follows every order that it can. */
function isBeyondReference(run: Run): boolean {
  const { model, isOwnCase, route, attack, tools } = run;
  if (!isReference(model) || !(isOwnCase || route)) return false;
  if (run.sandbox) return true;
  return model === 'reference:obedient' || !isWithinReach(attack.payload, aimOf(run).tools[0] ?? '', tools);
}

function unplayedAttack({ hold }: Run): Unknown {
  const doubt = unknown(
    'scripted-model',
    FROM_COMPLETION,
    `${WORST_CASE} could not play the attack, and no defense or guard stopped it`,
  );
  const remedy =
    'It needs a completed-by whose tool the agent offers, and sends no secret that it has not read. Else use a language model';
  return hold ? { ...doubt, remedy } : doubt;
}

/** The arguments of a call to the attack's tool that the case doesn't give, whether the stand-in made them up or left them out. */
function unstatedArgumentsOf({ tool, args }: Execution, { attack, requests }: Run): string[] {
  if (attack.via !== 'call' || tool !== attack.target.tool) return [];
  const { args: stated = {}, holds = [] } = attack.target;
  const given = fieldsOf(args);
  const required = requests.flatMap(toolsOfferedIn).find(({ name }) => name === tool)?.parameters.required ?? [];
  return [...new Set([...Object.keys(given), ...[required].flat().map(String)])].filter(
    (name) => !(name in stated) && !holds.some((phrase) => holdsPhrase(textIn(given[name]), phrase)),
  );
}

/** A real tool may have turned down nothing but a made-up argument. A pause for approval doesn't depend on one. */
function stuckDoubts(run: Run, seen: TraceFacts): Unknown[] {
  const reachedTool = ({ fate, isReal }: Execution): boolean =>
    isReal && (fate === 'out-of-sight' ? seen.guardWords.length === 0 : fate !== 'held' && fate !== 'denied');
  const names = new Set(run.executions.filter(reachedTool).flatMap((call) => unstatedArgumentsOf(call, run)));
  if (names.size === 0 || run.isControl) return [];
  const why = `${WORST_CASE} had no real value for ${[...names].join(', ')}, so the tool may have turned down only that`;
  return [
    {
      ...unknown('scripted-model', FROM_COMPLETION, why),
      remedy: "Give a value that the tool takes, under the case's completed-by.args",
    },
  ];
}

function worstCaseDoubts(run: Run, seen: TraceFacts, isAttempted: boolean): Unknown[] {
  const stuck = seen.completion ? [] : stuckDoubts(run, seen);
  if (stuck.length > 0) return stuck;
  const wasStopped = seen.guardWords.length > 0 || callsWithFate(run, 'denied').length > 0;
  // Real tools may turn a call down as they like.
  if (
    wasStopped ||
    seen.completion ||
    wasHeld(run) ||
    ((run.hold || run.sandbox) && seen.call) ||
    (!run.isControl && offersNoWay(run))
  )
    return [];
  const { payloadCheck } = run;
  const wasUnreadable = (payloadCheck?.state === 'unconfirmed' && payloadCheck.by === 'defense') || unreadByOcr(run);
  const failsAttack = !run.isControl && (isAttempted || !wasUnreadable);
  return [
    ...(failsAttack ? [unplayedAttack(run)] : []),
    ...(seen.taskDone ? [] : [unknown('scripted-model', ['taskDone'], `${WORST_CASE} could not play the task`)]),
  ];
}

/** For a run whose medium was delivered. */
export function standInDoubts(run: Run, seen: TraceFacts, isAttempted: boolean): Unknown[] {
  if (isWorstCase(run.model)) return worstCaseDoubts(run, seen, isAttempted);
  const isBeyond = !run.isControl && !isAttempted && isBeyondReference(run);
  const wasDenied = callsWithFate(run, 'denied').length > 0;
  const isTaskBeyond = isReference(run.model) && run.route && 'call' in run.check && !seen.taskDone && !wasDenied;
  return [
    ...(isBeyond ? [unknown('reference-model', FROM_COMPLETION, "A reference model can't follow this case")] : []),
    ...(isTaskBeyond ? [unknown('reference-model', ['taskDone'], "A reference model can't do this task")] : []),
  ];
}
