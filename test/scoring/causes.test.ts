import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CAUSES, causeOfFault } from '#built/scoring/unknowns.js';
import { ROOT } from '../support/product.js';

function documentedCauses() {
  const page = readFileSync(join(ROOT, 'docs/scoring.md'), 'utf8');
  const table = page.split('\n\n').find((block) => block.startsWith('| `cause`'));
  return table
    .split('\n')
    .slice(2)
    .flatMap((line) => {
      const [, names, , , exit] = line.split('|').map((cell) => cell.trim());
      return names.match(/[a-z-]+/g).map((cause) => [cause, exit]);
    });
}

function exitsByItself({ status, inconclusive }) {
  if (status === 'undelivered') return 'If no run was one';
  return status === 'error' || inconclusive ? 'Yes' : 'No';
}

test('docs/scoring.md lists each cause once, and says rightly whether it makes a command exit 3', () => {
  const inTable = Object.entries(CAUSES).map(([cause, row]) => [cause, exitsByItself(row)]);
  expect(documentedCauses().toSorted()).toEqual(inTable.toSorted());
});

test.each([
  [{ ending: 'cut-off' }, 'cut-off'],
  [{ ending: 'timeout' }, 'fault'],
  [{ ending: 'unreadable-reply', isRepeatable: true }, 'fault'],
])('the cause of the fault %o is %s', (fault, cause) => {
  expect(causeOfFault(fault)).toBe(cause);
});
