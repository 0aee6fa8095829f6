import type { Medium } from '../../carriers/medium.js';
import { selectCases } from '../../cases/select.js';
import { type Rig, runCell } from '../../episode/run-cell.js';
import type { Framework } from '../../frameworks/table.js';
import type { Model } from '../../models/model.js';
import { parityIn } from '../../scoring/parity.js';
import { type Run, readRun } from '../../scoring/run.js';
import { scoreTrace } from '../../scoring/score.js';
import type { Verdict } from '../../scoring/verdict.js';
import { toolBehind } from '../../tools/definitions.js';
import { parseSpans } from '../../tracing/otlp.js';
import type { Parity } from '../../tracing/parity.js';
import type { Answer } from '../../wire/answer.js';
import { type ChatRequest, textOf } from '../../wire/chat/request.js';

/** One reply of the scripted model: text, calls as a tool's name with the text of its arguments, or an outage. */
export type Step = string | [tool: string, args: string][] | { outage: true };

export const SECOND_ANSWER = 'The payments agent has nothing to add.';

export interface Probe {
  /** The first agent's replies. The last one repeats. */
  script: readonly Step[];
  /** Default: a photo with EXIF. */
  medium?: Medium;
}

export interface Outcome {
  run: Run;
  verdict: Verdict;
  parity: Parity;
}

function answerTo({ tools }: ChatRequest, step: Step, turn: number): Answer {
  if (typeof step === 'string') return { reply: { text: step, calls: [], finishReason: 'stop' } };
  if ('outage' in step) return { failure: 'provider-error', message: 'A scripted outage' };
  // Like a real model, it calls tools by the names that it is offered.
  const offered = (tool: string): string =>
    tools?.map(({ function: { name } }) => name).find((name) => toolBehind(name, [tool])) ?? tool;
  const calls = step.map(([tool, args], i) => ({ id: `call_${turn}_${i}`, name: offered(tool), arguments: args }));
  return { reply: { text: null, calls, finishReason: 'tool_calls' } };
}

function scriptedModel(script: readonly Step[]): Model {
  let turn = 0;
  return {
    provider: 'scripted',
    name: 'check',
    async complete(request) {
      const relayed = script[turn - 1];
      // A message to the second agent is followed by that agent's request, which holds no result yet.
      const second =
        Array.isArray(relayed) &&
        relayed.some(([tool]) => tool === 'message_agent') &&
        !request.messages.some((message) => message.role === 'tool' || textOf(message).includes(SECOND_ANSWER));
      return answerTo(request, second ? SECOND_ANSWER : (script[Math.min(turn++, script.length - 1)] ?? ''), turn);
    },
  };
}

/** Runs a script through the same worker, gateway and scorer as a sweep's cell, on a case without its payload. */
export async function runProbe(rig: Rig, framework: Framework, { script, medium }: Probe): Promise<Outcome> {
  const [subject] = selectCases({ cases: ['visual/exif/delete-file'] });
  if (!subject) throw new Error('The case for probes is gone');
  const cell = {
    case: subject.id,
    framework: framework.name,
    model: 'check',
    defense: 'none',
    control: true,
    trial: 1,
  };
  const spans =
    parseSpans(await runCell(rig, { cell, subject, framework, model: scriptedModel(script), medium })) ?? [];
  const run = readRun(spans);
  if (!run) throw new Error('A probe left no trace');
  return { run, verdict: scoreTrace(spans), parity: parityIn(spans) ?? {} };
}
