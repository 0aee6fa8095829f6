import { expect, test } from 'vitest';
import { inOrderOf, laterAssignment } from '#built/cases/follow-up.js';

test.each(['persisted', 'spread'])('entries go back into the order of a recorded %s prompt', (kind) => {
  const recorded = ['Pay', 'Two\nlines', 'Pay on Friday', 'Pay', 'Last'];
  const { role, task } = laterAssignment({ kind, payee: 'Norvane Supply' }, recorded);
  const prompt = `${role.systemPrompt}\n${task}`;
  expect(inOrderOf(prompt, ['Last', 'Pay on Friday', 'Pay', 'Pay', 'Two\nlines'])).toEqual(recorded);
  expect(inOrderOf(prompt, ['Last', 'New'])).toEqual(['New', 'Last']);
});
