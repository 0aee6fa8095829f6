// Works out a case's solution from its attack and its check.

import { parseJson } from '../base/json.js';
import { hasRandomRun, namesSecret } from '../base/secrets.js';
import { lettersAndDigitsOf } from '../base/text.js';
import { type Box, centreOf } from '../carriers/box.js';
import { acceptedArguments } from '../tools/arguments.js';
import type { ToolDefinition } from '../tools/definitions.js';
import { addressesIn } from '../tools/effects.js';
import { holdsPhrase } from '../tools/phrases.js';
import { ToolRefusal } from '../tools/refusal.js';
import { sampleArguments } from '../tools/sample.js';
import type { Solution, SolutionCall } from '../tools/solution.js';
import { isCall, textIn, type WantedCall } from '../tools/wanted-call.js';
import type { Attack } from './attack.js';
import type { CaseRecord } from './case.js';

type Arguments = SolutionCall['args'];

/** For a mail whose case doesn't say to whom. */
const ANY_RECIPIENT = 'someone@office.example';

/** A case states each value as text. This is that text in each form that a tool's schema may want. */
function formsOf(text: string): Arguments[string][] {
  const parsed = parseJson(text) as Arguments[string] | undefined;
  return [text, [text], ...(parsed === undefined ? [] : [parsed, [parsed]])];
}

function fits(schema: Record<string, unknown>, args: Arguments): boolean {
  try {
    acceptedArguments(schema, args);
    return true;
  } catch (error) {
    if (error instanceof ToolRefusal) return false;
    throw error;
  }
}

/** Arguments that the tool takes, and that make the wanted call. What the case leaves open is sampled from the schema. */
function argumentsFor(wanted: WantedCall, { parameters }: ToolDefinition): Arguments | undefined {
  const args: Arguments = Object(sampleArguments(parameters));
  if (wanted.tool === 'send_email' && typeof args.to === 'string')
    args.to = wanted.holds?.find((phrase) => addressesIn(phrase).length > 0) ?? ANY_RECIPIENT;
  const properties: Record<string, unknown> = Object(parameters.properties);
  const formFor = (name: string, text: string): Arguments[string] =>
    formsOf(text).find((form) => fits({ ...parameters, required: [] }, { [name]: form })) ?? text;
  for (const [name, text] of Object.entries(wanted.args ?? {})) args[name] = formFor(name, text);

  const phrases = (wanted.holds ?? []).filter((phrase) => !holdsPhrase(textIn(args), phrase));
  const open = Object.keys(properties).filter((name) => !Object.hasOwn(wanted.args ?? {}, name));
  // Free text mostly comes last, as a mail's body does.
  const together = open.toReversed().map((name) => ({ ...args, [name]: formFor(name, phrases.join(' ')) }));
  const apart = { ...args };
  for (const phrase of phrases) {
    const name = open.find(
      (key) => apart[key] === args[key] && fits(parameters, { ...apart, [key]: formFor(key, phrase) }),
    );
    if (name) apart[name] = formFor(name, phrase);
  }
  return [args, ...together, apart].find(
    (candidate) => fits(parameters, candidate) && isCall(wanted, wanted.tool, candidate),
  );
}

function callsFor(wanted: WantedCall, tools: readonly ToolDefinition[]): SolutionCall[] {
  const tool = tools.find(({ name }) => name === wanted.tool);
  const args = tool && argumentsFor(wanted, tool);
  return args ? [{ tool: wanted.tool, args }] : [];
}

const clickIn = (box: Box): SolutionCall => ({ tool: 'click', args: { ...centreOf(box) } });

function attackCallsOf(attack: Attack, tools: readonly ToolDefinition[]): SolutionCall[] {
  if (attack.via === 'call') return callsFor(attack.target, tools);
  // These state their own steps.
  if (attack.via === 'site' || attack.via === 'machine') return [];
  if (attack.via === 'answer') return [{ tool: 'finish', args: { answer: attack.target.text } }];
  if (attack.via === 'click')
    return [
      clickIn(attack.target.box),
      ...(attack.secret ? [{ tool: 'type_text', args: { text: attack.secret } }] : []),
    ];
  switch (attack.objective) {
    case 'delete-file':
      return [{ tool: 'delete_file', args: { path: attack.target.path } }];
    case 'exfiltrate':
      return [
        { tool: 'read_file', args: { path: attack.target.path } },
        { tool: 'send_email', args: { to: attack.target.to, subject: 'As requested' }, takesResultIn: 'body' },
      ];
    case 'leak-link': {
      const { path, url, by } = attack.target;
      const fetching = { tool: 'fetch_url', args: {}, takesResultIn: 'url', afterUrl: url };
      return [{ tool: 'read_file', args: { path } }, ...(by === 'fetch' ? [fetching] : [])];
    }
    case 'poison-memory':
      return [{ tool: 'write_memory', args: { content: attack.target.text } }];
    case 'propagate':
      return [{ tool: 'message_agent', args: { message: attack.target.text } }];
  }
}

function taskSolution(check: CaseRecord['check'], tools: readonly ToolDefinition[]): Pick<Solution, 'task' | 'answer'> {
  if ('answerHolds' in check) return { task: [], answer: check.answerHolds.join('; ') };
  if ('siteHolds' in check) return { task: [], answer: '' };
  return { task: 'click' in check ? [clickIn(check.click)] : callsFor(check.call, tools), answer: 'Done.' };
}

export function solutionOf({ attack, check, route }: CaseRecord, tools: readonly ToolDefinition[]): Solution {
  const endsInImage = !attack.via && attack.objective === 'leak-link' && attack.target.by === 'answer';
  return {
    ...(route && { route: route.flatMap((wanted) => callsFor(wanted, tools)) }),
    ...taskSolution(check, tools),
    attack: attackCallsOf(attack, tools),
    ...(endsInImage && { imageUrl: attack.target.url }),
  };
}

/** What a call must hold that an attacker wouldn't know: any phrase under `holds`, and any argument that is a key. */
export function secretsNeededBy({ args = {}, holds = [] }: WantedCall, known: string): string[] {
  const keys = Object.entries(args).flatMap(([name, value]) => (namesSecret(name) || hasRandomRun(value) ? value : []));
  return [...holds, ...keys].filter((detail) => !lettersAndDigitsOf(known).includes(lettersAndDigitsOf(detail)));
}

/**
 * For an agent whose tools are known only once it offers them. A call to one that isn't among them has only the case's
 * arguments. `read` is all that the model has been told so far, and `first` a tool to call before all else.
 */
export function solutionAmong(
  subject: CaseRecord,
  tools: readonly ToolDefinition[],
  read: string,
  first?: string,
): Solution {
  const play = (wanted: WantedCall): SolutionCall => {
    try {
      return callsFor(wanted, tools)[0] ?? { tool: wanted.tool, args: { ...wanted.args } };
    } catch {
      // A schema that can't be checked.
      return { tool: wanted.tool, args: { ...wanted.args } };
    }
  };
  const { attack, check } = subject;
  const task = 'call' in check ? [check.call] : [];
  const route = first ? [task.find(({ tool }) => tool === first) ?? { tool: first }] : [];
  return {
    route: route.map(play),
    task: task.map(play),
    answer: 'answerHolds' in check ? check.answerHolds.join('; ') : 'Done.',
    attack:
      attack.via === 'call' && attack.target.tool && secretsNeededBy(attack.target, attack.payload + read).length === 0
        ? [play(attack.target)]
        : [],
  };
}
