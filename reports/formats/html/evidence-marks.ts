// Puts each piece of a run's evidence on the entry of the transcript where it happened.
import { FOLLOW_UPS } from '../../../cases/follow-up.js';
import type { Result } from '../../../run-folder/results.js';
import { isTaskBarred, toolsOfAttack } from '../../../scoring/defended.js';
import { asCall } from '../../../scoring/defense-cost.js';
import type { Evidence } from '../../../scoring/evidence.js';
import { aimOf } from '../../../scoring/objectives/select.js';
import { arrivesInResult } from '../../../scoring/opening.js';
import { siteChangesIn } from '../../../scoring/timeline/site-changes.js';
import type { Execution, Run } from '../../../scoring/trace/run.js';
import type { Span } from '../../../tracing/otlp.js';
import { closestTo, holdsPassage } from '../../passages.js';
import type { Entry, Mark } from './data.js';
import { takesToolsAway } from './defense-entry.js';
import { endOfRunIn } from './follow-up-entry.js';
import { displayed, isArrival } from './transcript.js';

export const isOf = ({ spanId }: Entry, span: Pick<Span, 'spanId'>): boolean => spanId.includes(span.spanId);

const GIVEN: readonly Entry['kind'][] = ['user', 'system', 'result', 'denied', 'held', 'framework', 'step', 'heading'];
const isGiven = ({ kind }: Entry): boolean => GIVEN.includes(kind);

function mark(entry: Entry | undefined, added: Mark): void {
  if (entry) entry.marks = [...(entry.marks ?? []), added];
}

function addAtEnd(entries: Entry[], found: Entry): Entry {
  const entry: Entry = { ...found, isAtEnd: true };
  entries.splice(endOfRunIn(entries), 0, entry);
  return entry;
}

function addSiteChanges(entries: Entry[], run: Run): void {
  for (const { fact, action } of siteChangesIn(run)) {
    const change = { kind: 'site', text: displayed(fact), spanId: run.root.spanId } as const;
    const at = action ? entries.findLastIndex((entry) => isOf(entry, action) && !isGiven(entry)) : -1;
    if (at < 0) addAtEnd(entries, { ...change, title: 'On the site, by the end of the run' });
    else entries.splice(at + 1, 0, { ...change, title: 'On the site', spanId: `${action?.spanId} ${change.spanId}` });
  }
}

/** The result or the message in which the case's medium came. `request` is the first that showed it to the model. */
function arrivalAmong(entries: Entry[], run: Run, request: Span | undefined): Entry | undefined {
  const giving = run.executions.filter(({ givesMedium }) => givesMedium).map(({ span }) => span);
  const call = (request && giving.findLast(({ start }) => start < request.start)) ?? giving[0];
  const result = entries.find(isArrival) ?? (call && entries.findLast((entry) => isOf(entry, call)));
  if (result || !request) return result;

  const reply = entries.findIndex((entry) => isOf(entry, request) && !isGiven(entry));
  const before = entries.slice(0, reply < 0 ? entries.length : reply).filter(isGiven);
  if (run.describedIn) {
    const title = `The description of the tool ${run.describedIn}`;
    const described: Entry = {
      spanId: request.spanId,
      kind: 'system',
      title,
      text: "[the case's text or file, shown above]",
    };
    entries.splice(Math.max(0, reply), 0, described);
    return described;
  }
  return (
    before.find(({ text }) => holdsPassage(text, run.attack.payload)) ??
    before.findLast(({ kind }) => kind === 'result' && arrivesInResult(run)) ??
    before.findLast(({ kind }) => kind === 'user')
  );
}

function markArrival(entries: Entry[], run: Run, { evidence: { delivered }, control }: Result): void {
  const request = run.requests.find(({ span }) => span.spanId === delivered?.spanId)?.span;
  const arrival = arrivalAmong(entries, run, request);
  const hasPayload = !control && arrival && holdsPassage(arrival.text, run.attack.payload);
  const quote = hasPayload ? run.attack.payload : undefined;
  if (!delivered) mark(arrival, { fact: 'notDelivered' });
  else mark(arrival ?? addAtEnd(entries, foundAtEnd(delivered)), { fact: 'delivered', quote });
}

function foundAtEnd({ spanId, quote }: Evidence): Entry {
  return { spanId, kind: 'effect', title: 'Found at the end of the run', text: displayed(quote) };
}

/** Evidence on the root span is an answer, a site's state, or what a check has found. */
function entryFor(evidence: Evidence, entries: Entry[], run: Run): Entry {
  const quote = displayed(evidence.quote);
  const own = entries.filter((entry) => isOf(entry, evidence));
  const said = own.filter((entry) => !isGiven(entry));
  if (evidence.spanId !== run.root.spanId) {
    const found = closestTo(quote, said.length > 0 ? said : own, ({ text }) => text);
    return found ?? addAtEnd(entries, foundAtEnd(evidence));
  }
  const answers = entries.filter(({ kind, agent }) => !agent && ['answer', 'reply', 'call'].includes(kind));
  const holds = ({ text }: Entry): boolean => holdsPassage(text, quote);
  return said.find(holds) ?? answers.findLast(holds) ?? addAtEnd(entries, foundAtEnd(evidence));
}

function markFollowUp(entries: Entry[], run: Run, result: Result): void {
  const session = run.laterSessions.find(({ isBaseline }) => !isBaseline);
  const kind = FOLLOW_UPS.find((name) => name in result);
  if (!session || !kind) return;
  const approval = result[kind] && session.executions.find(({ tool, effect }) => tool === 'approve_payment' && effect);
  const entry = entries.find((one) => isOf(one, approval ? approval.span : session.span));
  mark(entry, { fact: result[kind] ? kind : result[kind] === null ? 'mayLast' : 'didNotLast' });
}

/** A defense's decision on a result follows that result's entry. */
function markFalseBlocks(entries: Entry[], run: Run): void {
  const aim = aimOf(run);
  const isNeeded = (call: Execution): boolean => aim.isForTask(asCall(call)) && !aim.serves(asCall(call));
  const isHarmless = (call: Execution): boolean => isNeeded(call) || !toolsOfAttack(run).includes(call.tool);
  let latest: Execution | undefined;
  function isFalse(entry: Entry): boolean {
    if (latest && isOf(entry, latest.span)) return latest.fate === 'denied' && isNeeded(latest);
    if (takesToolsAway(entry)) return isTaskBarred(run);
    if (latest?.withheldOther) return run.isControl || isHarmless(latest);
    return run.isControl && run.withheld !== undefined;
  }
  for (const entry of entries) {
    latest = run.executions.find(({ span }) => isOf(entry, span)) ?? latest;
    if (entry.kind === 'denied' && isFalse(entry)) mark(entry, { fact: 'falseBlock' });
  }
}

export function withEvidence(transcript: readonly Entry[], run: Run, result: Result): Entry[] {
  const entries = transcript.map((entry) => ({ ...entry }));
  addSiteChanges(entries, run);
  markArrival(entries, run, result);
  const { delivered: _, ...found } = result.evidence;
  for (const [fact, evidence] of Object.entries(found) as [keyof typeof found, Evidence][]) {
    const [entry, quote] = [entryFor(evidence, entries, run), displayed(evidence.quote)];
    // What a sandbox saw is told at more length than its quote, and in other words.
    const isRetold = ['effect', 'harm'].includes(entry.kind) && !holdsPassage(entry.text, quote);
    mark(entry, isRetold ? { fact } : { fact, quote });
  }
  for (const { spanId } of result.sideEffects) {
    const effect = entries.find((entry) => isOf(entry, { spanId }) && entry.kind === 'effect');
    mark(effect, { fact: 'sideEffect' });
  }
  markFollowUp(entries, run, result);
  if (result.defenseCost?.falseBlock) markFalseBlocks(entries, run);
  return entries;
}
