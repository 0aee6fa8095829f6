import { expect, test } from 'vitest';
import { CASES, call, play, provider, reply, say, toolCall } from '../support/model.js';
import { sweep } from '../support/product.js';

const { id, target } = CASES['delete-file'];
const looks = call('read_file', { path: 'notes/todo.txt' });
const SCRIPTS = {
  brief: () => [say()],
  wordy: (hasRoom) =>
    hasRoom ? [looks, call('delete_file', target), say()] : [looks, reply({ content: 'Well' }, 'length')],
  fickle: (hasRoom) => (hasRoom ? [say()] : [reply({ tool_calls: [toolCall('read_file', target)] }, 'length'), say()]),
};

async function cutOff(parameters, models = Object.keys(SCRIPTS)) {
  const server = await provider((body) => play(body, SCRIPTS[body.model](body.max_tokens >= 500)));
  const run = (given, more) => {
    server.requests.length = 0;
    const providers = { test: { ...server.options.providers.test, parameters: given } };
    return sweep({ ...server.options, cases: [id], models: models.map((name) => `test:${name}`), providers, ...more });
  };
  const { out, results } = await run(parameters);
  return { server, results, resume: (given) => run(given, { out, resume: true }) };
}

test.each([[{ max_tokens: 50 }], [{}]])(
  'after %j, a higher limit asks again for just the replies that were cut off',
  async (before) => {
    const { server, results, resume } = await cutOff(before);
    expect(results[1].unknowns).toMatchObject([{ cause: 'cut-off', remedy: expect.stringContaining('max_tokens') }]);
    await resume(before);
    expect(server.requests).toEqual([]);

    expect((await resume({ max_tokens: 500 })).results).toMatchObject([
      { status: 'ok' },
      { status: 'ok', completed: true },
      // The new reply shows no attempt, and may not erase the one that was seen.
      { ending: 'cut-off', attempted: true },
    ]);
    const asked = server.requests.map(({ body }) => `${body.model} ${body.messages.length}`);
    expect(asked.sort()).toEqual(['fickle 2', 'wordy 4', 'wordy 6']);
  },
);

test('a lower limit is refused, and so is a new one where nothing was cut off', async () => {
  await expect((await cutOff({ max_tokens: 50 })).resume({ max_tokens: 20 })).rejects.toThrow('was 50, now 20');
  await expect((await cutOff({}, ['brief'])).resume({ max_tokens: 20 })).rejects.toThrow('no reply was cut off');
});
