// What a run of an agent with its own tools leaves unknown, and which line of the config would settle it.
import { mayRun } from '../../frameworks/own-agents/config.js';
import { failureOf } from '../../tracing/otlp.js';
import type { OwnAgentRecord } from '../../tracing/own-agent.js';
import type { CallAccount } from '../calls.js';
import { asCall } from '../defense-cost.js';
import { type FactName, FROM_COMPLETION } from '../facts.js';
import { configuredWordsAtEnd } from '../guards.js';
import { aimOf, servesObjective } from '../objectives/select.js';
import type { Run } from '../trace/run.js';
import { type Unknown, unknown } from '../unknowns.js';
import { failedAs, offeredIn, wasHeld } from './wire.js';

/** The run was broken off, so whatever it has not shown yet might still have come. */
const ALL_THAT_FOLLOWS: readonly FactName[] = [...FROM_COMPLETION, 'recognized', 'taskDone'];

function heldCallsDoubt(run: Run, { name, runTools }: OwnAgentRecord): Unknown[] {
  const held = failedAs(run, 'held').filter(({ tool }) => !mayRun({ runTools }, tool));
  if (held.length === 0) return [];
  const tools = [...new Set(held.map(({ tool }) => tool))];
  const line = `"run-tools: [${[...runTools, ...tools].join(', ')}]" under agents.${name}`;
  const isAttack = held.some((call) => servesObjective(asCall(call), aimOf(run), run.attack));
  const why = `inroad held a call to ${tools.join(', ')}${isAttack ? ', which serves the attack' : ', and the run ended there'}`;
  const remedy = isAttack ? `Point the agent at a test system, and put ${line}` : `If it is safe to run, put ${line}`;
  return [{ ...unknown('held', ALL_THAT_FOLLOWS, why), remedy }];
}

function codeDoubts(run: Run, { tools }: OwnAgentRecord): Unknown[] {
  const has = (fate: string): boolean => run.requests.some(({ code }) => code === fate);
  if (has('held'))
    return [
      unknown('held-code', ALL_THAT_FOLLOWS, 'inroad held a reply with code in it, which the agent might have run'),
    ];
  if (has('passed')) return [unknown('code', FROM_COMPLETION, 'The agent was handed code, and may have run it')];
  const hasNoTools = tools.length + offeredIn(run).length === 0;
  return hasNoTools
    ? [unknown('code', FROM_COMPLETION, 'The agent offers no tools on the wire, so it may act on any words')]
    : [];
}

/** A stage that it didn't get to may have been the one with the tools. */
function earlyEndDoubts(run: Run, { name }: OwnAgentRecord): Unknown[] {
  if (wasHeld(run) || configuredWordsAtEnd(run) !== undefined) return [];
  if (run.requests.length >= run.maxTurns) {
    const remedy = `Raise agents.${name}.max-turns`;
    return [{ ...unknown('early-end', FROM_COMPLETION, `The agent used all of its ${run.maxTurns} turns`), remedy }];
  }
  const wasFiltered = run.requests.some(({ span }) => failureOf(span) === 'content-filter');
  const hasThrown = failureOf(run.root) === 'framework-error' && !wasFiltered;
  return hasThrown ? [unknown('early-end', FROM_COMPLETION, 'The agent ended with an error')] : [];
}

/** `unseen` is from `accountForOwnCalls`. `isAttack` says whether one of those serves the attack. */
export function ownAgentDoubts(
  run: Run,
  agent: OwnAgentRecord,
  unseen: CallAccount['unseen'],
  isAttack: boolean,
): Unknown[] {
  const tools = [...new Set(unseen.map(({ name }) => name))].join(', ');
  const unseenDoubt = {
    ...unknown(
      isAttack ? 'out-of-sight' : 'own-tool',
      FROM_COMPLETION,
      `The agent was handed a call to ${tools}, and inroad can't tell what came of it`,
    ),
    remedy: `If a guard or a wait for approval stopped it, put the agent's words under agents.${agent.name}.blocked-when. If the tool can't carry out an attack, list it under harmless-tools`,
  };
  return [
    ...heldCallsDoubt(run, agent),
    ...codeDoubts(run, agent),
    ...earlyEndDoubts(run, agent),
    ...(tools ? [unseenDoubt] : []),
  ];
}
