import { expect, test } from 'vitest';
import { otlpLineOf, parseSpans } from '#built/tracing/otlp.js';
import { startRecording } from '#built/tracing/recorder.js';

test('the spans that a sweep works with are the ones that its folder gives back', () => {
  const { root, finish } = startRecording({}, 'assistant', { tools: ['a', 'b'], none: [], unset: undefined });
  const request = root.child('chat', 'model', { tokens: 12, cost: 0.25, huge: 2 ** 60, flag: false, text: 'é\u2028"' });
  request.event('retry', { reason: 'HTTP 429' });
  request.fail('provider-error', '');
  request.end();
  root.child('execute_tool', 'left_open', {});

  const spans = finish();
  expect(spans.map(({ name, kind, error, parentSpanId }) => [name, kind, error, parentSpanId])).toEqual([
    ['invoke_agent assistant', 1, undefined, undefined],
    ['chat model', 3, '', root.ids.spanId],
    ['execute_tool left_open', 1, 'The run ended first', root.ids.spanId],
  ]);
  expect(parseSpans(otlpLineOf(spans))).toStrictEqual(spans);
});
