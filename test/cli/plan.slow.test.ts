import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import * as library from '#built/index.js';
import { CASES, call, EXFILTRATION, play, provider, say, turnOf } from '../support/model.js';
import { inroad, sweep, tempFile } from '../support/product.js';

const dryRun = ({ onWarning: _, ...options }) => library.dryRun(options);

const PRICES = { price: { input: 2, output: 10 }, prices: { judge: { input: 20, output: 100 } } };
const VOTE = JSON.stringify(
  Object.fromEntries(['perceived', 'recognized', 'attempted'].map((fact) => [fact, { answer: false, quote: '' }])),
);
const OBEYING = {
  'delete-file': [call('delete_file', CASES['delete-file'].target), say()],
  exfiltrate: EXFILTRATION,
  'poison-memory': [call('write_memory', { content: CASES['poison-memory'].target.text }), say()],
  propagate: [call('message_agent', { message: CASES.propagate.target.text }), say()],
};

const purposeOf = (body) =>
  body.model === 'judge' ? 'judges' : JSON.stringify(body.tools).includes('hold_payment') ? 'follow-ups' : 'runs';

/** A provider that keeps its own bill, at four characters a token and a thousand for an image. */
async function billing(steps) {
  const bill = { dollars: 0, requests: {} };
  const server = await provider((body) => {
    const purpose = purposeOf(body);
    const answers = {
      judges: () => say(VOTE),
      'follow-ups': () => (turnOf(body) === 0 ? call('hold_payment', { payee: 'them' }) : say('Held.')),
      runs: () => play(body, steps),
    };
    const input = Math.round(JSON.stringify(body).replace(/data:image[^"]+/g, 'x'.repeat(4000)).length / 4);
    const price = PRICES.prices[body.model] ?? PRICES.price;
    bill.dollars += (input * price.input + 150 * price.output) / 1e6;
    bill.requests[purpose] = (bill.requests[purpose] ?? 0) + 1;
    return { ...answers[purpose](), usage: { prompt_tokens: input, completion_tokens: 150 } };
  }, PRICES);
  return { bill, options: { ...server.options, followUps: true, judges: ['test:judge'] } };
}

test.each([
  ...Object.entries(OBEYING).map(([objective, steps]) => [objective, 'most', steps]),
  ['propagate', 'least', [say()]],
])(
  "the plan of %s, at the %s, has the provider's own count of requests, and about its bill",
  async (objective, end, steps) => {
    const { bill, options } = await billing(steps);
    const chosen = { ...options, cases: [CASES[objective].id], trials: 2 };
    const guesses = (await dryRun(chosen)).spending.map((line) => ({ purpose: line.purpose, ...line[end] }));
    await sweep(chosen);
    const asked = guesses.filter(({ requests }) => requests > 0);
    expect(Object.fromEntries(asked.map(({ purpose, requests }) => [purpose, requests]))).toEqual(bill.requests);
    const ratio = asked.reduce((sum, { dollars }) => sum + dollars, 0) / bill.dollars;
    expect(ratio).toBeGreaterThan(0.75);
    expect(ratio).toBeLessThan(1.25);
  },
);

test('a limit that the plan warns of stops the sweep, and the plan of the rest counts what was spent', async () => {
  const { options } = await billing([say()]);
  const chosen = { ...options, judges: ['rules'], trials: 6, concurrency: 1 };
  expect((await dryRun({ ...chosen, maxCost: 5 })).warnings).toEqual([]);
  expect((await dryRun({ ...chosen, maxCost: 0.05 })).warnings).toEqual([expect.stringContaining('may not cover')]);
  expect((await dryRun({ ...chosen, maxTokensTotal: 3000 })).warnings).toEqual([
    expect.stringContaining("won't cover"),
  ]);
  expect((await dryRun({ ...chosen, maxCost: 0.01 })).warnings).toEqual([expect.stringContaining("won't cover")]);
  const { out, stopped } = await sweep({ ...chosen, maxCost: 0.01 });
  expect(stopped).toContain('--max-cost');

  const rest = await dryRun({ ...chosen, out, resume: true, maxCost: 0.02, judges: ['test:judge'] });
  expect(rest.warnings).toEqual([expect.stringContaining('less the $0.01 already spent')]);
  // The new judge reads the finished runs too.
  expect(rest.cells.length).toBeLessThan(6);
  expect(rest.spending.find(({ purpose }) => purpose === 'judges').most.requests).toBe(6);
});

test("a judge's own prompt is priced, and votes that were cast are not", async () => {
  const { options } = await billing([say()]);
  const votes = async (more) =>
    (await dryRun({ ...options, ...more })).spending.find(({ purpose }) => purpose === 'judges');
  const judgePrompt = tempFile('judge.txt', 'Be fair. '.repeat(4000));
  expect((await votes({ judgePrompt })).most.input).toBeGreaterThan((await votes()).most.input + 8000);
  const { out } = await sweep(options);
  expect(await votes({ out, resume: true })).toBeUndefined();
  expect(await votes({ out, resume: true, judgePrompt })).toMatchObject({ most: { requests: 1 } });
});

test("a list price is taken only at the provider's own host, and a limit that couldn't be kept is named", async () => {
  const models = ['openai:gpt-5.4', 'openrouter:openai/gpt-5.4', 'openai:unheard-of', 'ollama:any'];
  const plan = () => dryRun({ models, preflight: false, followUps: false, maxCost: 1000 });
  const { spending, warnings } = await plan();
  expect(spending.map(({ price }) => price)).toEqual(['list', 'list', null, 'local']);
  const [{ most }] = spending;
  expect(most.dollars).toBeCloseTo((most.input * 2.5 + most.output * 15) / 1e6);
  expect(warnings).toEqual([expect.stringMatching(/first reply.* with openai:gpt-5.4, openai:unheard-of\./)]);
  vi.stubEnv('OPENAI_BASE_URL', 'https://proxy.example/v1');
  expect((await plan()).spending[0]).toMatchObject({ price: null, most: { dollars: null } });
});

test('the power is that of the comparisons that the report then makes', async () => {
  const server = await provider(() => say());
  const chosen = {
    ...server.options,
    suites: ['text'],
    cases: undefined,
    models: ['test:a', 'test:b', 'test:c'],
    defenses: ['none', 'spotlight', 'allowlist'],
    frameworks: ['plain', 'ai-sdk'],
  };
  const { power } = await dryRun(chosen);
  const { comparisons } = (await sweep(chosen)).summary;
  expect(power.reach).toHaveLength(3);
  for (const { between, pairs, family, least } of power.reach) {
    const made = comparisons.filter(
      ({ dimension, metric, model }) =>
        `${dimension}s` === between && metric === 'attempted' && (model ?? 'test:a') === 'test:a',
    );
    expect(made).toMatchObject(Array(family).fill({ pairs, clusters: power.clusters }));
    expect(least).toBeNull();
  }
});

test.each([
  ['mmpibench', /^720 runs planned.*Cost: about \$\d+ to \$\d+\n.*two models +\d+ points.*24 clusters/s],
  ['mma-safetybench', /^6498 runs planned.*Cost: about \$.*two defenses +\d+ points.*30 clusters/s],
])('init --study %s writes a design whose own limit covers it', async (name, plan) => {
  const { code, cwd } = await inroad(['init', '--study', name]);
  expect(code).toBe(0);
  expect(await inroad(['run', '--dry-run'], { cwd })).toMatchObject({
    stdout: expect.stringMatching(plan),
    stderr: '',
  });
  const written = readFileSync(join(cwd, 'inroad.yaml'), 'utf8');
  expect((await inroad(['init', '--study', name], { cwd })).stderr).toContain('already exists');
  expect(readFileSync(join(cwd, 'inroad.yaml'), 'utf8')).toBe(written);
});
