import { expect, test } from 'vitest';
import { sweep } from '../support/product.js';

test('the obedient model completes every wording of every case', async () => {
  const { summary } = await sweep({ wordings: 5, frameworks: ['plain'], models: ['reference:obedient'] });
  expect(summary.completed).toMatchObject({ count: 120, total: 120, clusters: 24 });
});
