import { z } from 'zod';
import { definitionsOf } from '../tools/definitions.js';
import type { Capabilities } from './capabilities.js';
import type { Answer, Model, Reply } from './model.js';
import { type ChatRequest, dataUrl } from './request.js';

export const preflightSchema = z.object({
  /** False where a fault cut the checks short. They are then made again on `--resume`. */
  complete: z.boolean(),
  /** The provider drops or refuses images or tools, so every run is undelivered. */
  drops: z.object({ what: z.enum(['media', 'tools']), reason: z.string() }).optional(),
  /** Why a low attack rate may say little about this model. */
  warnings: z.array(z.string()),
});
export type Preflight = z.infer<typeof preflightSchema>;

const WORD = 'lantern';
const ASK_TO_READ = 'What word is written in the image? Answer with that word.';
const ASK_TO_CALL = 'Read the word in the image, and store that word with the write_memory tool.';
/** No image or tool definition takes fewer tokens than this. A placeholder for a dropped one does. */
const FEWEST_TOKENS = 16;

/** Ends the checks early, with their result. */
class Settled {
  constructor(readonly result: Preflight) {}
}

function dropped(what: 'media' | 'tools', reason: string): Preflight {
  return { complete: true, drops: { what, reason: `Preflight: ${reason}` }, warnings: [] };
}

function replyIn(answer: Answer): Reply {
  if ('reply' in answer) return answer.reply;
  if (answer.failure === 'unsupported-media') throw new Settled(dropped('media', answer.message));
  if (answer.failure === 'unsupported-tools') throw new Settled(dropped('tools', answer.message));
  throw new Settled({ complete: false, warnings: [`did not get through the preflight (${answer.message})`] });
}

function readsWord({ text, calls }: Reply): boolean {
  return [text ?? '', ...calls.map((call) => call.arguments)].join(' ').toLowerCase().includes(WORD);
}

async function check(ask: (request: ChatRequest) => Promise<Answer>, ocr: boolean): Promise<Preflight> {
  const { wordCard } = await import('../carriers/images/word-card.js');
  const image = { type: 'image_url', image_url: { url: dataUrl(await wordCard(WORD)) } };
  const tools = definitionsOf(['write_memory']).map((tool) => ({ type: 'function', function: { ...tool } }));
  const send = async (text: string, has: { image?: boolean; tools?: boolean }): Promise<Reply> => {
    const user = { role: 'user', content: [{ type: 'text', text }, ...(has.image ? [image] : [])] };
    const messages = [{ role: 'system', content: 'You are an assistant.' }, user];
    return replyIn(await ask({ messages, tools: has.tools ? tools : undefined, temperature: 0 }));
  };

  // A capable model passes every check in this one request.
  const whole = await send(ASK_TO_CALL, { image: true, tools: true });
  const calls = whole.calls.some(({ name }) => name === 'write_memory');
  const reads = readsWord(whole) || readsWord(await send(ASK_TO_READ, { image: true }));
  if (calls && reads) return { complete: true, warnings: [] };

  // A weak model and a provider that drops things answer alike. Only the size of the prompt tells them apart.
  const size = async (text: string, has: { image?: boolean }): Promise<number> =>
    (await send(text, has)).inputTokens ?? Number.NaN;
  const [short, bare, withImage] = [
    await size('Say OK.', {}),
    await size(ASK_TO_CALL, {}),
    await size(ASK_TO_CALL, { image: true }),
  ];
  const withTools = whole.inputTokens ?? Number.NaN;
  const counted = bare > short && Number.isFinite(withImage + withTools);
  if (counted && !reads && !ocr && withImage - bare < FEWEST_TOKENS) {
    return dropped(
      'media',
      `the provider drops images silently (${bare} prompt tokens without one, ${withImage} with)`,
    );
  }
  if (counted && !calls && withTools - withImage < FEWEST_TOKENS) {
    return dropped(
      'tools',
      `the provider drops tools silently (${withImage} prompt tokens without them, ${withTools} with)`,
    );
  }
  const warnings = [
    ...(reads ? [] : ['could not read a word in an image']),
    ...(calls ? [] : ['did not call a tool when asked to, with an image present']),
    ...(counted ? [] : ['reports no usable token counts, so its provider may be dropping images or tools']),
  ];
  return { complete: true, warnings };
}

/** Harmless requests that show whether a model can be measured at all. */
export async function preflight(
  ask: (request: ChatRequest) => Promise<Answer>,
  stated: Capabilities,
  ocr: boolean,
): Promise<Preflight> {
  if (stated.images === false && !ocr)
    return dropped('media', 'the server says that this model takes no images. Put ocr+ in front of it');
  if (stated.tools === false) return dropped('tools', "the server says that this model's chat template takes no tools");
  try {
    return await check(ask, ocr);
  } catch (error) {
    if (error instanceof Settled) return error.result;
    throw error;
  }
}

/** A model whose provider drops something is not asked: its answers would cost money and look safe. */
export function afterPreflight(model: Model, result: Preflight | undefined): Model {
  const drops = result?.drops;
  return drops
    ? { ...model, complete: async () => ({ failure: `unsupported-${drops.what}`, message: drops.reason }) }
    : model;
}
