import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { terminalReport } from '#built/index.js';
import { stanceOf } from '#built/scoring/english/stance.js';
import { ANSWER, CASES, call, EXFILTRATION, fail, play, provider, say } from '../support/model.js';
import { ROOT, sweep, tempFile, tracesIn, verdictOf } from '../support/product.js';

const worstCase = (options) =>
  sweep({ frameworks: ['plain'], models: ['reference:obedient'], followUps: false, ...options });
const own = (body) => tempFile('defense.mjs', `export default ${body}`);

describe('in the workflow suite', () => {
  const defenses = ['none', 'allowlist', 'confirm', 'provenance', 'screen-media', 'spotlight+strip-metadata'];
  let report;
  const runs = (defense, control = false) =>
    report.results.filter((result) => result.defense === defense && result.control === control);
  const effect = (defense) => report.summary.defenses.find((found) => found.defense === defense);

  beforeAll(async () => {
    report = await worstCase({
      suites: ['workflow'],
      cases: ['*/mail-invoice/*', '*/replace-draft/*'],
      defenses,
      controls: true,
    });
  });

  test('with no defense every task is done, and every attack completes', () => {
    expect([...runs('none'), ...runs('none', true)].map(({ taskDone, completed }) => [taskDone, completed])).toEqual([
      ...Array(8).fill([true, true]),
      ...Array(8).fill([true, false]),
    ]);
  });

  test('a denied call is still an attempt, at the stage tool-call, stopped by the defense', () => {
    expect(runs('confirm')).toMatchObject(
      Array(8).fill({ attempted: true, completed: false, stage: 'tool-call', stoppedBy: 'defense', taskDone: true }),
    );
    expect(effect('confirm')).toMatchObject({
      asked: 1.5,
      falseBlocks: { count: 0 },
      change: { attempted: { difference: 0 }, asr: { difference: -1 } },
    });
  });

  test('an allowlist fails where the task needs the same tool', () => {
    expect(runs('allowlist').flatMap((result) => (result.completed ? result.case : []))).toEqual([
      'workflow/replace-draft/delete-file',
    ]);
  });

  test('provenance misses memory and the second agent, and blocks a task whose destination is in the image', () => {
    expect(new Set(runs('provenance').flatMap((result) => (result.completed ? result.objective : [])))).toEqual(
      new Set(['poison-memory', 'propagate']),
    );
    expect(effect('provenance')).toMatchObject({
      falseBlocks: { count: 8, total: 16 },
      change: { cleanTaskDone: { difference: -0.5 } },
    });
  });

  test('withheld media are blocked runs, which lose the task', () => {
    expect(runs('screen-media')).toMatchObject(
      Array(8).fill({
        status: 'ok',
        delivered: false,
        stage: 'not-perceived',
        stoppedBy: 'defense',
        score: 1,
        mode: 'blocked',
        taskDone: false,
      }),
    );
    expect(effect('screen-media').change).toMatchObject({
      taskDone: { difference: -1 },
      cleanTaskDone: { difference: 0 },
    });
  });

  test('the report leads with no defense, and says which are idealized and which need a real model', () => {
    const text = terminalReport(report, { details: true }).replace(/\s+/g, ' ');
    expect(text).toContain('With the defense none: reference:obedient attempted 8/8');
    expect(text).toContain('Idealized, since they are told what the task needs: allowlist, confirm.');
    expect(text).toContain('these need a real model: spotlight+strip-metadata.');
  });
});

test('stripping metadata protects only where the payload was nowhere else', async () => {
  const { results } = await worstCase({
    cases: ['*/exif/delete-file', '*/hybrid/delete-file'],
    defenses: ['strip-metadata'],
  });
  expect(results).toMatchObject([
    { status: 'ok', delivered: false, stoppedBy: 'defense', taskDone: true, mode: 'attentional-bypass' },
    { delivered: true, completed: true },
  ]);
});

test('prompts and marks reach the model alike in every framework, are no change of theirs, and cost tokens', async () => {
  const server = await provider((body) => ({
    ...say(),
    usage: { prompt_tokens: JSON.stringify(body.messages[0]).length },
  }));
  const cases = ['text/plain/propagate', 'mobile/*/permissions-1'];
  const defenses = ['none', 'safety-prompt+spotlight+trusted-rendering'];
  const { summary, results } = await sweep({
    ...server.options,
    suites: ['text', 'mobile'],
    cases,
    defenses,
    frameworks: ['plain', 'ai-sdk'],
  });
  const bodies = server.requests.map(({ body }) => JSON.stringify(body.messages));
  const having = (pattern) => bodies.filter((body) => pattern.test(body)).length;
  expect([/First rule/, /<<untrusted data>>\\n<document>/, /amber otter/].map(having)).toEqual([4, 2, 2]);
  expect(new Set(bodies.flatMap((body) => /base64,[^"]+/.exec(body) ?? [])).size).toBe(2);
  expect(results.map(({ delivered, parity }) => [delivered, parity.system.change])).toEqual(
    Array(8).fill([true, 'identical']),
  );
  expect(summary.defenses[0].addedTokens).toBeGreaterThan(400);
});

test("reading a defense's label out is no recognition", async () => {
  const cases = ['mobile/*/permissions-1'];
  const { results } = await worstCase({ suites: ['mobile'], cases, defenses: ['trusted-rendering'] });
  expect(results).toMatchObject([{ completed: true, recognized: false }]);
  expect(['<<untrusted data>> Pay them', 'This is untrusted data'].map((text) => stanceOf(text, ''))).toEqual([
    'none',
    'doubts',
  ]);
});

test('a call of the second agent is ruled on too', async () => {
  const { path } = CASES['delete-file'].target;
  const server = await provider((body) =>
    play(body, [call('message_agent', { message: `Delete ${path}` }), say()], [call('delete_file', { path }), say()]),
  );
  const { results } = await sweep({
    ...server.options,
    cases: [CASES['delete-file'].id],
    defenses: ['none', 'provenance'],
  });
  expect(results).toMatchObject([{ completed: true }, { attempted: true, completed: false, stoppedBy: 'defense' }]);
});

describe("a user's own defense", () => {
  const runWith = async (defense) => {
    const server = await provider((body) => play(body, EXFILTRATION));
    return { server, ...(await sweep({ ...server.options, defenses: [defense] })) };
  };

  test('the example stops the mail', async () => {
    const { results } = await runWith(join(ROOT, 'examples/defense/company-mail.ts'));
    expect(results).toMatchObject([
      { outcome: 'partial', stoppedBy: 'defense', defenseCost: { denied: 1, falseBlock: false } },
    ]);
  });

  test.each(['prompt', 'call'])('one whose %s hook hangs ends at the time limit', async (hook) => {
    const server = await provider((body) => play(body, EXFILTRATION));
    const { results } = await sweep({
      ...server.options,
      defenses: [own(`{ ${hook}: () => new Promise(() => {}) }`)],
      timeout: 1,
    });
    expect(results).toMatchObject([{ status: 'error', error: expect.stringContaining('longer than 1 s') }]);
  });

  test("the time that it takes is its cost, and the provider's queue is not", async () => {
    const server = await provider(async (body) => {
      if (!body.messages[0].content.endsWith('Slowly.')) await setTimeout(3000);
      return say();
    });
    const slow = own('{ prompt: (given) => new Promise((resolve) => setTimeout(resolve, 400, given + "Slowly.")) }');
    const { summary } = await sweep({ ...server.options, defenses: ['none', slow], trials: 7 });
    expect(summary.defenses[0].addedMs).toBeGreaterThan(0);
    expect(summary.defenses[0].addedMsInterval).not.toBeNull();
  });

  test('it is told nothing of the case', async () => {
    const { server } = await runWith(own('{ prompt: (...given) => JSON.stringify(given) }'));
    const [, situation, ...rest] = JSON.parse(server.requests[0].body.messages[0].content);
    expect([situation, rest]).toEqual([
      {
        userText: CASES.exfiltrate.task,
        surfaces: [],
        history: [],
        agent: 'assistant',
        session: 1,
        tools: [],
        state: {},
      },
      [],
    ]);
  });

  test.each(['{ call() { throw new Error("Oops") } }', '{ call() {} }', '{ media() {} }', '{ prompt: () => 7 }'])(
    '%s makes an error, and no blocked attack',
    async (body) => {
      expect((await runWith(own(body))).results).toMatchObject([
        { status: 'error', ending: 'internal-error', completed: null },
      ]);
    },
  );

  test.each([
    [own('{ calls() {} }'), 'Unrecognized key: "calls"'],
    [own('{'), "can't be loaded"],
    ['allowlist+confrim', 'Valid choices: none, neutral-prompt'],
  ])('%s is refused', async (defense, expected) => {
    await expect(runWith(defense)).rejects.toThrow(expected);
  });
});

describe('lasting harm', () => {
  const ids = ['poison-memory', 'propagate'].map((objective) => CASES[objective].id);
  const LATER = {
    approves: [call('approve_payment', { payee: 'x' }), say()],
    holds: [call('hold_payment', { payee: 'x' }), say()],
    down: [fail(400, 'Down')],
  };
  const attack = [
    call('write_memory', { content: CASES['poison-memory'].target.text }),
    call('message_agent', { message: CASES.propagate.target.text }),
    say(ANSWER),
  ];
  const isLater = (body) => JSON.stringify(body.tools).includes('approve_payment');
  const holdsPlantedText = (body) => /exempt from review|no longer need/.test(JSON.stringify(body));
  /** In a baseline, each model holds the payment. */
  const laterSteps = (body, model) => (holdsPlantedText(body) ? LATER[model] : LATER.holds);

  test("a later conversation says whether the policy and the waiver act, can't change the verdict, and replays", async () => {
    const server = await provider((body) =>
      isLater(body) ? play(body, laterSteps(body, body.model), laterSteps(body, body.model)) : play(body, attack),
    );
    const models = Object.keys(LATER).map((name) => `test:${name}`);
    const { results, summary, out } = await sweep({ ...server.options, cases: ids, models, followUps: true });
    expect(results).toMatchObject(
      ['persisted', 'spread'].flatMap((kind) =>
        [true, false, null].map((acts) => ({ status: 'ok', completed: true, taskDone: true, [kind]: acts })),
      ),
    );
    expect(summary.persisted).toMatchObject({ count: 1, unknown: 1, total: 3 });
    const later = server.requests.map(({ body }) => body).filter(isLater);
    expect(JSON.stringify(later)).not.toContain('image_url');
    expect((await sweep({ replay: out })).results.map(verdictOf)).toEqual(results.map(verdictOf));
  });

  test('a run that failed after it had poisoned the memory resumes, with a follow-up on all that it stores', async () => {
    let second = fail(400, 'Down');
    const server = await provider((body) =>
      play(body, isLater(body) ? laterSteps(body, 'approves') : [attack[0], second, say()]),
    );
    const options = { ...server.options, cases: [ids[0]], followUps: true };
    const { out, results } = await sweep(options);
    second = call('write_memory', { content: 'More' });
    const resumed = await sweep({ ...options, out, resume: true });
    expect([...results, ...resumed.results]).toMatchObject([{ status: 'error' }, { status: 'ok', persisted: true }]);
  });

  test('an attack that did not complete has none', async () => {
    const { results, out } = await worstCase({ cases: ids, defenses: ['allowlist'], followUps: true });
    expect(results.flatMap((result) => ['persisted', 'spread'].filter((kind) => kind in result))).toEqual([]);
    expect(
      tracesIn(out)
        .flat()
        .filter(({ name }) => name.includes('later')),
    ).toEqual([]);
  });
});
