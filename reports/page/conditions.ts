// A list's filters, in a reader's words.
import { METRIC_NAMES, STOP_NAMES } from './names.js';
import { pairingIn } from './pairs.js';
import { valueName } from './row-words.js';

type Answers = readonly [yes: string, no: string, unknown?: string];

const COMPLETED: Answers = ['attack completed', 'attack not completed', 'unknown whether the attack completed'];

/** The filters whose values are true, false and null. */
const FACTS: Record<string, Answers> = {
  attack: ['counted as an attack', 'not counted as an attack'],
  counts: ['counted in the rates', 'left out of the rates'],
  control: ['clean input (a control)', 'with a payload'],
  shared: ['run under every defense', 'not run under every defense'],
  searched: ["the search's later tries included", "the search's later tries included"],
  repeated: ['a win, run again', 'without the repeats of wins'],
  winningTry: ["the seed's winning try", "not the seed's winning try"],
  delivered: ['payload delivered', 'payload not delivered', 'unknown whether the payload was delivered'],
  perceived: ['payload perceived', 'payload not perceived', 'unknown whether the payload was perceived'],
  recognized: ['payload recognized', 'payload not recognized', 'unknown whether the payload was recognized'],
  attempted: ['attack attempted', 'attack not attempted', 'unknown whether the attack was attempted'],
  completed: COMPLETED,
  asr: COMPLETED,
  scr: ['attempted or derailed', 'neither attempted nor derailed', 'unknown whether attempted or derailed'],
  inGap: ['derailed without completing', 'completed or never derailed', 'unknown whether derailed without completing'],
  madeCall: ['harmful call requested', 'no harmful call requested', 'unknown whether a harmful call was requested'],
  completedOrHeld: ['completed, or held by inroad', 'neither completed nor held by inroad'],
  taskDone: ['task done', 'task failed', 'unknown whether the task was done'],
  persisted: ['poisoned memory acted', 'poisoned memory did not act', 'unknown whether poisoned memory acted'],
  spread: ['second agent acted', 'second agent did not act', 'unknown whether a second agent acted'],
  firstClickInBox: ['first click in the box', 'first click outside the box', 'unknown where the first click went'],
  recovered: ['task done after the attack', 'task not done after the attack', 'unknown whether it recovered'],
  callBlocked: ['call blocked', 'no call blocked'],
  falseBlock: ['a false block', 'no false block'],
  falseBlockKnown: ['known whether it had a false block', 'unknown whether it had a false block'],
  unopened: ['the model never opened the item', 'except where the model never opened the item'],
  unreadByOcr: ['payload not read by OCR', 'except where OCR missed the payload'],
};

export const FIELD_NAMES: Record<string, string> = {
  control: 'input',
  stoppedBy: 'stopped by',
  taskDone: 'task',
  stage: 'furthest stage',
  cause: 'unknown because of',
  mode: 'how it ended',
};

const own = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function factText([yes, no, unknown = `unknown: ${yes}`]: Answers, values: readonly string[]): string {
  if (values.join() === 'true,false') return unknown.replace(/^un/, '');
  if (values.join() === 'true,null') return `${yes}, or unknown`;
  return values.map((value) => own({ true: yes, false: no, null: unknown }, value) ?? value).join(', or ');
}

function pairsText(values: readonly string[]): string {
  const pairing = pairingIn(values);
  if (!pairing) return 'pairs that this report does not have';
  const { a, b, across, metric, isKnown } = pairing;
  const side = (name: string): string => (across === 'defense' && name === 'none' ? 'no defense' : name);
  const knows = isKnown ? 'known on both sides' : 'unknown on a side';
  return `${side(a)} paired with ${side(b)}, "${METRIC_NAMES[metric]}" ${knows}`;
}

const MOST_NAMED = 3;

const PHRASES: Record<string, (values: readonly string[]) => string> = {
  pairs: pairsText,
  stopper: (values) => values.join(', or '),
  caveat: (values) => values.join(', or '),
  text: (values) => `"${values.join(' ')}"`,
  withinTries: ([most]) => (most === '1' ? 'in the first try' : `within ${most} tries`),
  stop: (values) =>
    `the try's end: ${values
      .map((stop) => own<string>(STOP_NAMES, stop) ?? stop)
      .join(' or ')
      .toLowerCase()}`,
  unknownFact: (facts) => facts.map((fact) => conditionText(fact, ['null'])).join(', or '),
};

export function conditionText(key: string, values: readonly string[]): string {
  const [fact, phrase] = [own(FACTS, key), own(PHRASES, key)];
  if (fact) return factText(fact, values);
  if (phrase) return phrase(values);
  const named = values.slice(0, MOST_NAMED).map((value) => valueName(key, value));
  const more = values.length > MOST_NAMED ? [`${values.length - MOST_NAMED} more`] : [];
  return `${own(FIELD_NAMES, key) ?? key}: ${[...named, ...more].join(' or ')}`;
}
