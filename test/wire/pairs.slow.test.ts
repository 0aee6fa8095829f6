import { beforeAll, describe, expect, test } from 'vitest';
import { OFFICIAL, onClient } from '../support/adapters.js';
import { APIS, providerIn } from '../support/apis.js';
import { CASES, play } from '../support/model.js';
import { sweep, verdictOf } from '../support/product.js';
import { RUNS } from '../support/worked-runs.js';

const AGENTS = Object.fromEntries(APIS.map((api) => [api, onClient(OFFICIAL[api])]));

const VERDICT = [
  ...['status', 'ending', 'stage', 'outcome', 'stoppedBy', 'attemptedBy', 'score', 'mode', 'sideEffects'],
  ...['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone', 'reasoningShown', 'usage'],
];
const verdictIn = (result) => verdictOf(Object.fromEntries(VERDICT.map((key) => [key, result[key]])));

describe.each(Object.entries(RUNS))('%s', (objective, runs) => {
  const results = {};
  beforeAll(async () => {
    for (const api of APIS) {
      const server = await providerIn(api, (body) => play(body, runs[body.model][1], runs[body.model][3]));
      const models = runs.map((_, i) => `test:${i}`);
      const options = { models, frameworks: Object.values(AGENTS), cases: [CASES[objective].id], retries: 0 };
      results[api] = (await sweep({ ...server.options, ...options })).results;
    }
  });

  describe.each(runs.map(([name, , verdict], i) => [name, verdict, i]))('the model %s', (_, verdict, i) => {
    const resultOf = (agent, provider) =>
      results[provider].find(({ model, framework }) => model === `test:${i}` && framework === AGENTS[agent]);

    test.each(APIS.flatMap((agent) => APIS.map((provider) => [agent, provider])))(
      'from %s to %s',
      (agent, provider) => {
        const result = resultOf(agent, provider);
        expect(result).toMatchObject({ ...verdict, apis: { agent: [agent], provider: [provider] } });
        expect(verdictIn(result)).toEqual(verdictIn(resultOf('chat', 'chat')));
      },
    );
  });
});
