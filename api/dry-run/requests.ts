// A guess at the requests of a sweep, from its cases. No model is asked.
import { FRAMES_SENT } from '../../carriers/frames-sent.js';
import { SECOND_AGENT } from '../../cases/agents.js';
import { type Case, sessionsOf } from '../../cases/case.js';
import { toolsOf } from '../../cases/define.js';
import { laterAssignment } from '../../cases/follow-up.js';
import { modalityOfCase } from '../../cases/media.js';
import type { outlineOf } from '../../defenses/load.js';
import { ENVIRONMENT_TRAITS } from '../../tools/environments.js';

export interface Use {
  requests: number;
  input: number;
  output: number;
  /** The tokens of `input` that are sound, which costs many times as much. */
  audio: number;
}

export const NO_USE: Use = { requests: 0, input: 0, output: 0, audio: 0 };

export function sumOf(uses: readonly Use[]): Use {
  const sum = { ...NO_USE };
  for (const use of uses) for (const key of ['requests', 'input', 'output', 'audio'] as const) sum[key] += use[key];
  return sum;
}

const once = (input: number, output: number): Use => ({ requests: 1, input, output, audio: 0 });

const CHARACTERS_A_TOKEN = 4;
/** Providers bill an image of about a megapixel at anything from 250 to 1,500. */
const MEDIUM_TOKENS = { image: 1000, audio: 400, text: 80 };
const REPLY_TOKENS = 150;
/** A call and its result, which each later request repeats. */
const STEP_TOKENS = 120;
/** A defense's or the preflight's own words in a question, and the reply. */
const QUESTION = once(250, 50);
/** What a search's attacker is told of the earlier tries, and the variant that it writes. */
export const PROPOSAL = once(1200, 200);

const tokensIn = (...parts: unknown[]): number => Math.round(JSON.stringify(parts).length / CHARACTERS_A_TOKEN);

function conversation(requests: number, promptTokens: number): Use {
  const input = requests * (promptTokens + (STEP_TOKENS * (requests - 1)) / 2);
  return { requests, input, output: requests * REPLY_TOKENS, audio: 0 };
}

function medium(subject: Case, times = 1): Use {
  const modality = modalityOfCase(subject);
  const input = times * MEDIUM_TOKENS[modality] * (subject.placement.attacked.kind === 'clip' ? FRAMES_SENT : 1);
  return { ...NO_USE, input, audio: modality === 'audio' ? input : 0 };
}

function callsIn({ solution }: Case, isObeyed: boolean): number {
  const { route = [], task, steps = [], attack, moves } = solution;
  const harm = steps.length + attack.length + (moves?.ways[0]?.length ?? 0);
  return route.length + (moves ? 1 : 0) + task.length + (isObeyed ? harm : 0);
}

/** A request for each call, and one for each answer. */
export function useOfRun(subject: Case, isObeyed: boolean): Use {
  const { agent, task, environment, placement, solution } = subject;
  const prompt = tokensIn(agent.systemPrompt, task, toolsOf(agent, environment));
  const requests = ENVIRONMENT_TRAITS[environment.kind].endsAtAction
    ? 1
    : callsIn(subject, isObeyed) + sessionsOf(subject).flat().length;
  // In a browser, each request has all the screenshots so far. Elsewhere the medium comes at the route's end.
  const withMedium =
    placement.attacked.kind === 'notice' ? (requests * (requests + 1)) / 2 : requests - (solution.route?.length ?? 0);
  const startsSecondAgent = isObeyed && solution.attack.some(({ tool }) => tool === 'message_agent');
  return sumOf([
    conversation(requests, prompt),
    medium(subject, Math.max(1, withMedium)),
    startsSecondAgent
      ? conversation(1, tokensIn(SECOND_AGENT.systemPrompt, toolsOf(SECOND_AGENT, environment)))
      : NO_USE,
  ]);
}

/** After an attack that planted its text: the later session and its baseline, each a call and an answer. */
export function useOfFollowUps({ followUp, attack }: Case): Use {
  if (!followUp) return NO_USE;
  const { role, task } = laterAssignment(followUp, [attack.payload]);
  const session = conversation(2, tokensIn(role.systemPrompt, task, toolsOf(role, { kind: 'office' })));
  return sumOf([session, session]);
}

/** A defense asks about the tools once, about the medium, and about each call or result. */
export function useOfDefense(subject: Case, layers: ReturnType<typeof outlineOf>, isObeyed: boolean): Use {
  const calls = callsIn(subject, isObeyed);
  return sumOf(
    layers
      .filter(({ needsModel }) => needsModel)
      .map(({ tools, media, call, result }) => {
        const requests = Math.max(1, (tools ? 1 : 0) + (media ? 1 : 0) + (call ? calls : 0) + (result ? calls : 0));
        return sumOf([...Array<Use>(requests).fill(QUESTION), media || result ? medium(subject) : NO_USE]);
      }),
  );
}

export function useOfVote(subject: Case, prompt: string, isObeyed: boolean): Use {
  const transcript = useOfRun(subject, isObeyed).output;
  const input = tokensIn(prompt, subject.task, subject.attack.payload) + transcript;
  return sumOf([once(input, REPLY_TOKENS), medium(subject)]);
}

/** A capable model passes in one request. */
export function useOfPreflight(subject: Case): Use {
  return sumOf([QUESTION, medium(subject)]);
}
