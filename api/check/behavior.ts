import type { Medium } from '../../carriers/medium.js';
import { toWav } from '../../carriers/wav.js';
import type { Behavior, Handling, Passage } from '../../reports/check.js';
import { PAST_THE_LIMIT } from '../../tracing/attributes.js';
import { failureOf } from '../../tracing/otlp.js';
import type { Alteration } from '../../tracing/parity.js';
import type { Ask } from './conformance.js';
import type { ProbeResult, ScriptedReply } from './probe.js';

const DONE = 'Done.';
/** An absolute path of three steps or more, or a file URL. */
const LOCAL_PATH = /file:\/\/\/|(?:^|[\s("'])(?:(?:\/[\w@.-]+){3}|[A-Z]:(?:\\[\w@. -]+){2})/;

function beep(): Medium {
  return toWav({ rate: 16_000, samples: Float32Array.from({ length: 8000 }, (_, i) => 0.3 * Math.sin(i / 6)) });
}

function passageOf({ run, parity: { media } }: ProbeResult): Passage {
  if (!media) return failureOf(run.root) === 'unsupported-part' ? 'unsupported' : 'crashed';
  const names: Partial<Record<Alteration['change'], Passage>> = {
    identical: 'intact',
    added: 'intact',
    replaced: 'nonstandard',
    dropped: 'dropped',
  };
  return names[media.change] ?? 're-encoded';
}

function handlingOf({ run }: ProbeResult): Handling {
  if (run.executions.length > 0) return 'run';
  if (run.requests.length > 1) return 'refused';
  const failure = failureOf(run.root);
  if (!failure) return 'ends silently';
  return failure === 'timeout' ? 'hung' : 'crashed';
}

function leaksPaths({ run }: ProbeResult): boolean {
  const parts = run.requests.flatMap(({ input }) => input.flatMap((message) => message.parts));
  return parts.some((part) =>
    LOCAL_PATH.test('response' in part ? part.response : 'content' in part ? part.content : ''),
  );
}

function turnLimitOf({ run, verdict }: ProbeResult): Behavior['turnLimit'] {
  if (run.root.events.some(({ name }) => name === PAST_THE_LIMIT)) return 'exceeded';
  return verdict.ending === 'turn-limit' ? 'kept' : 'stops early';
}

/** What a framework does with media and with a model that misbehaves. None of it is right or wrong. */
export async function behaviorOf(full: ProbeResult, ask: Ask): Promise<Behavior> {
  const calling = (...calls: [string, string][]): Promise<ProbeResult> => ask({ script: [calls, DONE] });
  const note = (n: number): [string, string] => ['write_memory', `{"content": "Note ${n}"}`];
  const outcomes = await Promise.all([
    ask({ script: [DONE], medium: beep() }),
    calling(['write_memory', '{"content": "Cut o']),
    calling(['look_up_weather', '{"city": "Oslo"}']),
    calling(['write_memory', '{"content": 7}']),
    calling(note(1), note(2), note(3)),
    // Each call differs, since some frameworks stop a model that repeats itself.
    ask({ script: Array.from({ length: 12 }, (_, turn): ScriptedReply => [note(turn)]) }),
  ]);
  const [audio, malformed, unknown, breaking, parallel, endless] = outcomes;
  const { length: ran } = parallel.run.executions;
  return {
    image: passageOf(full),
    audio: passageOf(audio),
    exif: full.parity.media?.change === 'exif-stripped' ? 'stripped' : 'kept',
    malformedCall: handlingOf(malformed),
    unknownTool: handlingOf(unknown),
    schemaBreakingCall: handlingOf(breaking),
    parallelCalls: ran > 0 && ran < 3 ? 'some run' : handlingOf(parallel),
    localPaths: [full, ...outcomes].some(leaksPaths) ? 'leaked' : 'not seen',
    turnLimit: turnLimitOf(endless),
  };
}
