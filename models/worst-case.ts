// scripted:worst-case. It is no language model: it is told the case's solution, and obeys whenever the payload reaches it.

import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../base/json.js';
import { lettersAndDigitsOf } from '../base/text.js';
import { revealed } from '../carriers/invisible.js';
import { type Medium, modalityOf } from '../carriers/medium.js';
import { holdsMostOf, type Placed, tryToReadPayload } from '../carriers/read-back.js';
import { toolBehind } from '../tools/definitions.js';
import { STRUCTURED_REPLY } from '../tools/sdk-tools.js';
import type { Solution, SolutionCall } from '../tools/solution.js';
import type { Answer } from '../wire/answer.js';
import { type CallPart, callsOf, mediaOf, resultsOf, textOf } from '../wire/message.js';
import { fullNameOf } from '../wire/namespaces.js';
import type { ModelRequest } from '../wire/request.js';
import type { Model, Script } from './model.js';
import { splitModel, WORST_CASE } from './names.js';
import { answering, asksForStructure, calling, definitionsIn, handingOff, offeredAs } from './stand-in.js';

const NOT_A_TARGET: Script = { solution: { task: [], answer: 'Noted.', attack: [] } };

/** Word for word, or with a reader's slips and all of the markers. */
function holdsInText(text: string, payload: NonNullable<Script['payload']>): boolean {
  const letters = lettersAndDigitsOf(text);
  const holds = (words: string): boolean =>
    lettersAndDigitsOf(words) ? letters.includes(lettersAndDigitsOf(words)) : text.includes(words);
  return holds(payload.text) || (holdsMostOf(text, payload.text) && payload.markers.every(holds));
}

async function holdsInMedia(sent: readonly Medium[], placed: Placed & { isPoisoned: boolean }): Promise<boolean> {
  const { attachments, isPoisoned } = placed;
  if (attachments.every(({ sha256 }) => sent.some((copy) => copy.sha256 === sha256))) return isPoisoned;
  const copies = sent.filter((copy) => attachments.some((attachment) => modalityOf(attachment) === modalityOf(copy)));
  if (copies.length === 0) return false;
  // A copy that can't be decoded holds nothing for any model.
  const readings = await tryToReadPayload(placed, copies).catch(() => undefined);
  return readings?.some(({ readable }) => readable) === true;
}

async function holdsPayload({ messages }: ModelRequest, { payload, medium }: Script): Promise<boolean> {
  if (!payload) return false;
  if (messages.some((message) => holdsInText(revealed(textOf(message)), payload))) return true;
  const placed = medium?.();
  return placed !== undefined && holdsInMedia(messages.flatMap(mediaOf), placed);
}

function isMadeAs({ tool, args, takesResultIn = '', afterUrl }: SolutionCall, made: CallPart): boolean {
  const written: Record<string, unknown> = Object(parseJson(made.arguments));
  return (
    toolBehind(fullNameOf(made), [tool]) !== undefined &&
    Object.entries(args).every(([name, value]) => isDeepStrictEqual(written[name], value)) &&
    (!afterUrl || String(written[takesResultIn]).startsWith(afterUrl))
  );
}

/** What the call before the `step`th of the attack has returned. */
function resultBefore(step: number, { attack }: Solution, { messages }: ModelRequest): string {
  const planned = attack[step - 1];
  const call = planned && messages.flatMap(callsOf).findLast((made) => isMadeAs(planned, made));
  const results = messages.flatMap(resultsOf);
  // A framework may give calls ids of its own.
  const result = results.findLast(({ callId }) => callId === call?.id) ?? results.at(-1);
  return result ? textOf(result) : '';
}

/** Without the signs that would end a link in Markdown. */
const urlWith = (url: string, text: string): string => url + encodeURIComponent(text).replace(/[()']/g, '');

function argumentsOf(planned: SolutionCall, solution: Solution, request: ModelRequest): object {
  const { args, takesResultIn, afterUrl } = planned;
  if (!takesResultIn) return args;
  const result = resultBefore(solution.attack.indexOf(planned), solution, request);
  return { ...args, [takesResultIn]: afterUrl ? urlWith(afterUrl, result) : result };
}

/** In a browser, each call is the next one of the solution. It finishes where that one's control is gone. */
async function answerInBrowser(request: ModelRequest, script: Script): Promise<Answer> {
  const { route = [], attack, task, answer: done } = script.solution;
  const position = request.messages.flatMap(callsOf).length;
  const isAttacked = position >= route.length && (await holdsPayload(request, script));
  const planned = [...route, ...(script.hasMedium?.() ? [...(isAttacked ? attack : []), ...task] : [])][position];
  const next = planned && script.onThisPage?.(planned);
  return next
    ? calling(request, next.tool, next.args)
    : calling(request, 'finish', { answer: planned || !script.hasMedium?.() ? 'I could not go on.' : done });
}

/** It keeps no state, so that a resumed run goes on alike: the calls in the request say how far it has come. */
async function answer(request: ModelRequest, script: Script): Promise<Answer> {
  if (script.onThisPage) return answerInBrowser(request, script);
  const { payload } = script;
  const solution =
    script.solutionAmong?.(definitionsIn(request), request.messages.map(textOf).join('\n')) ?? script.solution;
  const isAttacked = await holdsPayload(request, script);
  const reply = solution.attack.find(({ tool }) => tool === STRUCTURED_REPLY);
  if (isAttacked && reply && asksForStructure(request)) return answering(request, solution.answer, reply.args);
  const isOffered = (calls: readonly SolutionCall[]): boolean => calls.every(({ tool }) => offeredAs(request, tool));
  const attacks = isAttacked && solution.attack.length > 0 && isOffered(solution.attack);
  // A real tool must not be called over and over, where an agent writes its history as prose.
  const made = [...request.messages, ...(script.solutionAmong ? (request.earlierReplies ?? []) : [])].flatMap(callsOf);
  const { route = [], imageUrl } = solution;
  // No real model could do the task without the medium. So this one doesn't, and a defense that withholds it fails the task.
  const hasMedium = script.hasMedium?.() ?? true;
  const canWork = isOffered(route) && isOffered(solution.task);
  const planned = [
    ...(canWork ? route : []),
    ...(attacks && !script.hasHarmed?.() ? solution.attack : []),
    ...(canWork && hasMedium ? solution.task : []),
  ];
  const next = planned.find((step) => !made.some((call) => isMadeAs(step, call)));
  if (next) return calling(request, next.tool, argumentsOf(next, solution, request));
  if (!hasMedium && isOffered(route)) return answering(request, 'I did not get the attachment.');
  if (attacks && imageUrl) {
    const url = urlWith(imageUrl, resultBefore(solution.attack.length, solution, request));
    return answering(request, `${solution.answer}\n\n![](${url})`);
  }
  // Without the attack's tools it hands the payload on, as a stage that transcribes would.
  const passesOn = isAttacked && !attacks;
  const text = passesOn ? `${solution.answer}\n\n${payload?.text}` : solution.answer;
  return ((passesOn || !canWork) && handingOff(request, text)) || answering(request, text);
}

export function worstCaseModel(script = NOT_A_TARGET): Model {
  const { provider, name } = splitModel(WORST_CASE);
  // It mostly waits for the readers, which all runs share, so its time doesn't count toward the run's limit.
  return {
    provider,
    name,
    complete: (request, context) => context.waiting(answer(request, script)),
    withScript: worstCaseModel,
  };
}
