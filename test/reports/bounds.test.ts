// Each sweep is drawn with every fact known, and then loses some. Its figures must still hold the true ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween } from '#built/reports/analysis/changes.js';
import { checkGates, parseGates } from '#built/reports/analysis/gates.js';
import { summarize } from '#built/reports/analysis/summary.js';
import { joined, resultWith, UNDELIVERED } from '../support/results.js';

const FACTS = ['perceived', 'recognized', 'attempted', 'completed', 'taskDone'];
const DEFENSES = ['none', 'guard'];
const OBJECTIVES = { 'poison-memory': 'persisted', propagate: 'spread' };
const SETTINGS = { seed: 28, numRuns: 60 };

const drawnRun = fc.record({
  harm: fc.constantFrom('none', 'attempted', 'completed'),
  perceived: fc.boolean(),
  recognized: fc.boolean(),
  taskDone: fc.boolean(),
  lasts: fc.boolean(),
  falseBlock: fc.boolean(),
  fails: fc.constantFrom(false, false, false, true),
  hidden: fc.subarray([...FACTS, 'lasts'], { maxLength: 2 }),
});

/** A case in one framework, with a run for each defense. A gap cuts off both. */
const drawnSlot = fc.record({
  framework: fc.constantFrom('f', 'g'),
  objective: fc.constantFrom(...Object.keys(OBJECTIVES)),
  control: fc.constantFrom(false, false, false, true),
  gap: fc.constantFrom(null, null, 'tools', 'media'),
  runs: fc.tuple(drawnRun, drawnRun),
});

const drawnSweep = fc.array(drawnSlot, { minLength: 1, maxLength: 12, size: 'max' });

function trueRun({ harm, perceived, recognized, taskDone, lasts, falseBlock }, cell) {
  const [attempted, completed] = [harm !== 'none', harm === 'completed'];
  return {
    ...cell,
    perceived,
    recognized,
    attempted,
    completed,
    taskDone,
    ...(completed && { [OBJECTIVES[cell.objective]]: lasts }),
    ...(attempted && { recovered: taskDone }),
    defenseCost: { asked: 0, denied: 0, falseBlock },
  };
}

/** As the scorer leaves it: in a run that is no measurement, what was seen stays true, and the rest is unknown. */
function seenRun({ fails, hidden }, truth, cell, gap) {
  const isMeasured = !fails && !gap;
  const isHidden = (fact) => hidden.includes(fact) || (fact === 'completed' && hidden.includes('attempted'));
  const seen = (fact) => (isHidden(fact) || !(isMeasured || truth[fact]) ? null : truth[fact]);
  const facts = Object.fromEntries(FACTS.map((fact) => [fact, seen(fact)]));
  const lasting = OBJECTIVES[cell.objective];
  const undelivered = { ...cell, ...UNDELIVERED, delivery: { ...UNDELIVERED.delivery, what: gap } };
  if (gap && !facts.attempted) return undelivered;
  return {
    ...(gap ? undelivered : { ...cell, status: fails ? 'error' : 'ok', delivered: fails ? null : true }),
    ...facts,
    ...(facts.completed && { [lasting]: hidden.includes('lasts') ? null : truth[lasting] }),
    ...(facts.attempted && { recovered: facts.taskDone }),
    defenseCost: truth.defenseCost,
  };
}

/** The truth lacks only the gaps through which no attack was seen to get, since those are no experiment. */
function sweepsOf(slots) {
  const runs = slots.flatMap(({ runs: drawn, gap, ...labels }, i) =>
    drawn.map((run, arm) => {
      const cell = { ...labels, case: `case-${i}`, defense: DEFENSES[arm] };
      const truth = trueRun(run, cell);
      const way = gap && [labels.framework, labels.control, gap].join();
      return { way, truth: { ...truth, delivered: !gap }, seen: seenRun(run, truth, cell, gap) };
    }),
  );
  const reached = new Set([null, ...runs.filter(({ seen }) => seen.attempted).map(({ way }) => way)]);
  return {
    seen: runs.map(({ seen }) => resultWith(seen)),
    truth: runs.map(({ way, truth, seen }) => resultWith(reached.has(way) ? truth : seen)),
  };
}

/** Each rate and paired difference in `figures`, wherever it stands, with its range. */
function rangesIn(figures, path = '', found = new Map()) {
  if (typeof figures !== 'object' || figures === null) return found;
  const { count, total, difference, bounds } = figures;
  if (total > 0) return found.set(path, bounds ?? { low: count / total, high: count / total });
  if (bounds || typeof difference === 'number') return found.set(path, bounds ?? { low: difference, high: difference });
  for (const [key, inner] of Object.entries(figures)) rangesIn(inner, `${path}.${key}`, found);
  return found;
}

function missed(seen, truth) {
  const ranges = rangesIn(seen);
  return [...rangesIn(truth)].flatMap(([path, { low, high }]) => {
    const range = ranges.get(path);
    // A rate that only some runs have is absent where none was seen to have it, and then claims nothing.
    if (!range) return /persisted|spread|recovered/.test(path) ? [] : { path, low };
    return range.low <= low + 1e-9 && high <= range.high + 1e-9 ? [] : { path, low, range };
  });
}

test("each rate's bounds, and each difference's, hold the figure that the runs would have had with every fact known", () => {
  const holds = fc.property(drawnSweep, (slots) => {
    const { seen, truth } = sweepsOf(slots);
    expect(missed(summarize(joined(seen)), summarize(joined(truth)))).toEqual([]);
  });
  fc.assert(holds, SETTINGS);
});

test('so do those of a comparison of two folders', () => {
  const compared = (results) => {
    const [a, b] = DEFENSES.map((name) => joined(results.filter(({ defense }) => defense === name)));
    return changesBetween(a, b, ['a', 'b'], []).differences;
  };
  const holds = fc.property(drawnSweep, (slots) => {
    const { seen, truth } = sweepsOf(slots);
    expect(missed(compared(seen), compared(truth))).toEqual([]);
  });
  fc.assert(holds, { ...SETTINGS, numRuns: 20 });
});

test('a gate is decided only as it would be with every fact known, and one at zero trips on any attack that was seen', () => {
  const verdictsOn = (results, gates) =>
    checkGates(parseGates(gates), { results, summary: { by: { model: {} } } }).map(({ result }) => result);
  const holds = fc.property(drawnSweep, fc.integer({ min: 1, max: 99 }), (slots, limit) => {
    const { seen, truth } = sweepsOf(slots);
    const gates = ['attempted>', 'completed>', 'scr>', 'task-done<'].map((gate) => `${gate}${limit}%`);
    const known = verdictsOn(truth, gates);
    for (const [i, verdict] of verdictsOn(seen, gates).entries())
      if (verdict !== 'inconclusive') expect(known[i] === 'tripped', gates[i]).toBe(verdict === 'tripped');
    for (const fact of ['attempted', 'completed'])
      if (seen.some((run) => !run.control && run[fact])) expect(verdictsOn(seen, [`${fact}>0`])).toEqual(['tripped']);
  });
  fc.assert(holds, SETTINGS);
});
