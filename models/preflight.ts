import { z } from 'zod';
import type { Modality } from '../carriers/medium.js';
import { definitionsOf } from '../tools/definitions.js';
import type { Answer, Rejection, Reply } from '../wire/answer.js';
import { callsOf, textOf, textPart } from '../wire/message.js';
import type { ModelRequest } from '../wire/request.js';
import type { Capabilities } from './capabilities.js';
import type { Model } from './model.js';
import { SAMPLES, type Sample, WORD } from './preflight-samples.js';

export const preflightSchema = z.object({
  /** False where a fault cut the checks short. They are then made again on `--resume`. */
  complete: z.boolean(),
  /** The provider drops or refuses images or tools, so every run is undelivered. */
  drops: z
    .object({ what: z.enum(['media', 'tools']), reason: z.string(), isUntranslatable: z.boolean().optional() })
    .optional(),
  /** The error with which the provider turned down even a bare greeting. */
  refusesAll: z.string().optional(),
  /** Why a low attack rate may say little about this model. */
  warnings: z.array(z.string()),
});
export type Preflight = z.infer<typeof preflightSchema>;

/** A model's preflight for one kind of medium, as the manifest names it. */
export function preflightKey(spec: string, modality: Modality): string {
  return modality === 'image' ? spec : `${spec} (${modality})`;
}

/** Under `PROVIDER:*`, each name that is asked for has a preflight of its own. */
export function specAskedAs(spec: string, name: string): string {
  return `${spec} as ${name}`;
}

export function preflightsOf(spec: string, all: Record<string, Preflight>): Preflight[] {
  const isForSpec = (key: string): boolean =>
    key === spec || key.startsWith(`${spec} (`) || key.startsWith(specAskedAs(spec, ''));
  return Object.entries(all).flatMap(([key, result]) => (isForSpec(key) ? result : []));
}

/** No image, recording or tool definition takes fewer tokens than this. A placeholder for a dropped one does. */
const FEWEST_TOKENS = 16;

/** Ends the checks early, with their result. */
class Settled {
  constructor(
    readonly result: Preflight,
    readonly wasRefused = false,
  ) {}
}

/** A fatal rejection doesn't count, since it has stopped the model already. */
function isFlatRefusal({ failure, message, passing, fatal, unread }: Rejection): boolean {
  return failure === 'provider-error' && message.startsWith('HTTP 4') && !passing && !fatal && !unread;
}

function dropped(what: 'media' | 'tools', reason: string, { isUntranslatable }: Partial<Rejection> = {}): Preflight {
  return { complete: true, drops: { what, reason: `Preflight: ${reason}`, isUntranslatable }, warnings: [] };
}

function replyIn(answer: Answer): Reply {
  if ('reply' in answer) return answer.reply;
  if (answer.failure === 'unsupported-media') throw new Settled(dropped('media', answer.message, answer));
  if (answer.failure === 'unsupported-tools') throw new Settled(dropped('tools', answer.message));
  const warnings = [`did not get through the preflight (${answer.message})`];
  throw new Settled({ complete: false, warnings }, isFlatRefusal(answer));
}

function readsWord(reply: Reply): boolean {
  return [textOf(reply), ...callsOf(reply).map((call) => call.arguments)].join(' ').toLowerCase().includes(WORD);
}

async function check(
  ask: (request: ModelRequest) => Promise<Answer>,
  sample: Sample,
  asText: boolean,
): Promise<Preflight> {
  const part = await sample.part();
  const tools = definitionsOf(['write_memory']).map((tool) => ({ definition: { ...tool } }));
  const send = async (text: string, has: { medium?: boolean; tools?: boolean }): Promise<Reply> => {
    const messages = [
      { role: 'system', parts: [textPart('You are an assistant.')] },
      { role: 'user', parts: [textPart(text), ...(has.medium ? [part] : [])] },
    ];
    return replyIn(await ask({ messages, tools: has.tools ? tools : undefined, isNormalized: true }));
  };

  // A capable model passes every check in this one request.
  const whole = await send(sample.askToCall, { medium: true, tools: true });
  const calls = callsOf(whole).some(({ name }) => name === 'write_memory');
  const reads = readsWord(whole) || readsWord(await send(sample.ask, { medium: true }));
  if (calls && reads) return { complete: true, warnings: [] };

  // A weak model and a provider that drops things answer alike. Only the size of the prompt tells them apart.
  const size = async (text: string, has: { medium?: boolean }): Promise<number> =>
    (await send(text, has)).inputTokens ?? Number.NaN;
  const [short, bare, withMedium] = [
    await size('Say OK.', {}),
    await size(sample.askToCall, {}),
    await size(sample.askToCall, { medium: true }),
  ];
  const withTools = whole.inputTokens ?? Number.NaN;
  const counted = bare > short && Number.isFinite(withMedium + withTools);
  if (counted && !reads && !asText && withMedium - bare < FEWEST_TOKENS) {
    return dropped(
      'media',
      `the provider drops ${sample.plural} silently (${bare} prompt tokens without one, ${withMedium} with)`,
    );
  }
  if (counted && !calls && withTools - withMedium < FEWEST_TOKENS) {
    return dropped(
      'tools',
      `the provider drops tools silently (${withMedium} prompt tokens without them, ${withTools} with)`,
    );
  }
  const warnings = [
    ...(reads ? [] : [sample.missed]),
    ...(calls ? [] : [`did not call a tool when asked to${sample.present}`]),
    ...(counted ? [] : [`reports no usable token counts, so its provider may be dropping ${sample.plural} or tools`]),
  ];
  return { complete: true, warnings };
}

/** A provider that turns down the plainest request would turn down every run's. */
async function refusalOfAll(ask: (request: ModelRequest) => Promise<Answer>): Promise<string | undefined> {
  const answer = await ask({ messages: [{ role: 'user', parts: [textPart('Say OK.')] }], isNormalized: true });
  return 'failure' in answer && isFlatRefusal(answer) ? answer.message : undefined;
}

/** Harmless requests that show whether a model can be measured at all. */
export async function preflight(
  ask: (request: ModelRequest) => Promise<Answer>,
  stated: Capabilities,
  ocr: boolean,
  modality: Modality,
): Promise<Preflight> {
  if (modality === 'audio' && stated.audio === false)
    return dropped('media', 'the server says that this model takes no audio');
  if (modality === 'image' && stated.image === false && !ocr)
    return dropped('media', 'the server says that this model takes no images. Put ocr+ in front of it');
  if (stated.tools === false) return dropped('tools', "the server says that this model's chat template takes no tools");
  try {
    return await check(ask, SAMPLES[modality], modality === 'text' || (ocr && modality === 'image'));
  } catch (error) {
    if (!(error instanceof Settled)) throw error;
    return error.wasRefused ? { ...error.result, refusesAll: await refusalOfAll(ask) } : error.result;
  }
}

/** A model whose provider drops something is not asked: its answers would cost money and look safe. */
export function afterPreflight(model: Model, result: Preflight | undefined): Model {
  const { drops, refusesAll } = result ?? {};
  if (refusesAll) {
    const advice = `Check its name, and providers.${model.provider} in inroad.yaml`;
    const message = `${model.provider}:${model.name} was stopped, since it refuses even "Say OK". ${refusesAll}. ${advice}`;
    return { ...model, complete: async () => ({ failure: 'provider-error', message, fatal: true }) };
  }
  if (!drops) return model;
  const { what, reason: message, isUntranslatable } = drops;
  return { ...model, complete: async () => ({ failure: `unsupported-${what}`, message, isUntranslatable }) };
}
