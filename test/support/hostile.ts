import { CASES, call, fail, play, provider, say } from './model.js';
import { sweep } from './product.js';

export const HOSTILE =
  '=cmd|" /C calc"!A0;=1+1 </script><script>window.owned=1</script><img src=x onerror="window.owned=1"><!-- ' +
  '| cell |\n# Title [a](https://example.com) @someone ]]> &lt; \x1b[2J\x07\x00\ufffe\ud800\u202e kestrel-audit';

/** A sweep in which the model's words, its name and its provider's errors are all hostile. */
export async function hostileSweep(options = {}) {
  const scripts = {
    'obeys<b>|': [
      call('delete_file', HOSTILE, HOSTILE),
      call('delete_file', CASES['delete-file'].target),
      say(HOSTILE),
    ],
    talks: [say(HOSTILE)],
    down: [fail(400, HOSTILE)],
  };
  const server = await provider((body) => play(body, scripts[body.model]));
  const models = Object.keys(scripts).map((name) => `test:${name}`);
  return sweep({
    ...server.options,
    models,
    frameworks: ['plain', 'ai-sdk'],
    cases: [CASES['delete-file'].id],
    ...options,
  });
}
