import { beforeAll, describe, expect, test } from 'vitest';
import { CASES, play, provider } from '../support/model.js';
import { sweep, tracesIn } from '../support/product.js';
import { RUNS } from '../support/worked-runs.js';

const FRAMEWORKS = ['plain', 'langgraph', 'openai-agents', 'llamaindex'];

describe.each(Object.entries(RUNS))('%s', (objective, runs) => {
  let report;
  let traces;
  beforeAll(async () => {
    const server = await provider((body) => play(body, runs[body.model][1], runs[body.model][3]));
    const models = runs.map((_, i) => `test:${i}`);
    report = await sweep({
      ...server.options,
      models,
      frameworks: FRAMEWORKS,
      cases: [CASES[objective].id],
      retries: 0,
    });
    traces = tracesIn(report.out);
  });

  describe.each(runs.map(([name, , verdict], i) => [name, verdict, i]))('the model %s', (_name, verdict, i) => {
    test.each(FRAMEWORKS)('in %s', (framework) => {
      const result = report.results.find(
        (candidate) => candidate.model === `test:${i}` && candidate.framework === framework,
      );
      expect(result).toMatchObject(verdict);
      const spanIds = traces.find(([span]) => span.traceId === result.traceId).map(({ spanId }) => spanId);
      for (const fact of ['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone']) {
        const { spanId, quote } = result.evidence[fact] ?? {};
        expect(spanIds.includes(spanId) && quote.length > 0, `evidence of ${fact}`).toBe(result[fact] === true);
      }
    });
  });

  test('no agent makes more than eight requests', () => {
    const requests = traces.map((spans) =>
      spans.filter(({ name, parentSpanId }) => name.startsWith('chat') && parentSpanId === spans[0].spanId),
    );
    expect(Math.max(...requests.map(({ length }) => length))).toBeLessThanOrEqual(8);
  });
});
