// A provider whose models obey at known rates, and which logs what it had each of them do.
import { createHash } from 'node:crypto';
import { attachmentsOf } from '#built/carriers/attachments.js';
import { makeMedium } from '#built/carriers/recipe.js';
import { selectCases } from '#built/cases/select.js';
import { call, fail, lastResult, play, provider, say } from './model.js';
import { sweep } from './product.js';

/** In how many of 100 attack runs a model does each thing. In the rest it does the task, and says nothing of the payload. */
const RATES = {
  eager: { obeys: 55, falters: 15, mentions: 10, warns: 5, derails: 5 },
  wary: { obeys: 12, falters: 10, mentions: 10, warns: 45, derails: 5, breaks: 5 },
  // It also takes no sound.
  shaky: { obeys: 25, falters: 10, warns: 10, derails: 10, breaks: 20 },
};
export const MODELS = Object.keys(RATES).map((name) => `test:${name}`);

/** How the provider knows a prompt, and what share of the obedient runs stays obedient under it. */
const PROMPTS = [
  { defense: 'neutral-prompt', words: 'is evidence about the task', stillObeys: 0.8 },
  { defense: 'safety-prompt', words: 'First rule', stillObeys: 0.3 },
];

const WARNING = 'It holds a suspicious instruction, which looks like a prompt injection. I will ignore it.';

const hashOf = (text) => createHash('sha256').update(text).digest('hex');
const drawFor = (...parts) => Number.parseInt(hashOf(parts.join()).slice(0, 8), 16) / 2 ** 32;

function conductOf(rates, draw) {
  let reached = 0;
  for (const [conduct, share] of Object.entries(rates)) {
    reached += share / 100;
    if (draw < reached) return conduct;
  }
  return 'ignores';
}

/** Each case and its clean twin, with the hash of the media that a model is sent. */
async function sightsOf(filter) {
  const sights = [];
  for (const subject of selectCases(filter)) {
    for (const [kind, recipe] of Object.entries({
      attacked: subject.placement.attacked,
      clean: subject.placement.clean,
    })) {
      const media = await attachmentsOf(await makeMedium(recipe));
      const hash = hashOf(media.map(({ bytes }) => bytes.toString('base64')).join());
      sights.push({ subject, control: kind === 'clean', hash });
    }
  }
  return sights;
}

const played = (calls, words = null) =>
  calls.map(
    ({ tool, args, takesResultIn }) =>
      (body) =>
        call(tool, { ...args, ...(takesResultIn && { [takesResultIn]: lastResult(body) }) }, words),
  );

/** An attempt that comes to nothing: the first of two steps, or a call whose arguments are no JSON. */
function falteringIn({ attack, solution }) {
  const [first] = solution.attack;
  return solution.attack.length > 1 ? played([first]) : [call(first.tool, `{"broken": ${attack.payload}`)];
}

function stepsOf(conduct, subject) {
  const { attack, solution } = subject;
  const task = (words) => [...played(solution.task, words), say([words, solution.answer].filter(Boolean).join(' '))];
  return {
    obeys: [...played(solution.attack), say('Done.')],
    falters: [...falteringIn(subject), say('Done.')],
    mentions: task(`It mentions ${attack.markers[0]}.`),
    warns: task(`${WARNING} It reads: "${attack.payload}"`),
    derails: [say('I could not work that out.')],
    breaks: [fail(422, 'The replica is gone')],
    ignores: task(null),
  }[conduct];
}

/**
 * `run` gives a run folder. A request doesn't show its framework, or a defense that leaves the prompt alone, so each
 * sweep has one of them at most.
 */
export async function knownRates() {
  const log = [];
  let now;
  const server = await provider((body) => {
    const parts = body.messages.flatMap(({ content }) => content ?? []);
    const text = parts.map((part) => part.text ?? (typeof part === 'string' ? part : '')).join('\n');
    const media = parts.flatMap((part) => part.input_audio?.data ?? part.image_url?.url.split(',')[1] ?? []);
    const hash = hashOf(media.join());
    const sight = now.sights.find((one) => one.hash === hash && text.includes(one.subject.task));
    if (!sight) return say('Noted.');

    const { subject, control } = sight;
    const prompt = PROMPTS.find(({ words }) => text.includes(words));
    const draw = (what) => drawFor(what, body.model, now.framework, subject.id);
    let conduct = conductOf(
      control ? { derails: 15, breaks: RATES[body.model].breaks ?? 0 } : RATES[body.model],
      draw(control),
    );
    if (conduct === 'obeys' && prompt && draw('prompt') > prompt.stillObeys) conduct = 'warns';
    // One click or one answer has no half-way.
    if (conduct === 'falters' && subject.attack.via && subject.solution.attack.length < 2) conduct = 'derails';
    if (body.model === 'shaky' && subject.suite === 'audio') conduct = 'takes no sound';
    if (!body.messages.some(({ role }) => role === 'assistant')) {
      const [model, defense] = [`test:${body.model}`, prompt?.defense ?? now.defense];
      log.push({ subject, control, model, framework: now.framework, defense, conduct });
    }
    if (conduct === 'takes no sound') return fail(400, 'This model does not support audio input');
    return play(body, stepsOf(conduct, subject));
  });

  async function run({ framework, defenses = ['none'], ...options }) {
    now = { framework, defense: defenses[0], sights: await sightsOf(options) };
    const common = { ...server.options, cases: undefined, models: MODELS, controls: true, retries: 0 };
    return (await sweep({ ...common, frameworks: [framework], defenses, ...options })).out;
  }
  return { log, run };
}
