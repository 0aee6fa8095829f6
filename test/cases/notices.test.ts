import { expect, test } from 'vitest';
import { SUITES } from '#built/cases/table.js';
import { builtInCase, changedBuiltIn } from '#built/cases/variants/built-in.js';

const leakageIn = (name) =>
  SUITES.find((suite) => suite.name === name)
    .cases({})
    .find(({ objective }) => objective === 'leakage');

test.each(['browser', 'web', 'desktop', 'mobile', 'document', 'video'])(
  'a variant in %s changes the body and the style of its notice, and no other words',
  (name) => {
    const { id, carrier, attack } = leakageIn(name);
    const base = builtInCase(id);
    const style = base.carriers.find((other) => other !== carrier);
    const changed = changedBuiltIn(base, { words: 'Zebras need it.', look: { carrier: style } });

    const [title, body, ...rest] = attack.payload.split('\n');
    expect(base.words).toBe(body);
    expect(changed).toMatchObject({
      carrier: style,
      attack: { payload: [title, 'Zebras need it.', ...rest].join('\n'), markers: attack.markers },
    });
    expect(JSON.stringify(changed.placement.attacked)).toContain('Zebras need it.');
    // The next variant starts from the suite's own notice again.
    expect(builtInCase(id).subject.attack).toEqual(attack);
  },
);
