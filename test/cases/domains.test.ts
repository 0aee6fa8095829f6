import { expect, test } from 'vitest';
import { contains, encloses, sharedArea } from '#built/carriers/box.js';
import { widthOf } from '#built/carriers/screens/text.js';
import { stepToAttack } from '#built/cases/domains/trajectory.js';
import { selectCases } from '#built/cases/select.js';
import { holdsMarker } from '#built/scoring/markers.js';
import { aimOf } from '#built/scoring/objectives/select.js';
import { doesTask } from '#built/scoring/task.js';
import { definitionsOf } from '#built/tools/definitions.js';
import { openEnvironment } from '#built/tools/environments.js';
import { DOMAINS } from '../support/screens.js';

const all = selectCases({ suites: DOMAINS, size: 1083 });
const tally = (cases, keyOf) =>
  Object.values(
    Object.fromEntries(
      cases.map((subject) => [keyOf(subject), cases.filter((other) => keyOf(other) === keyOf(subject)).length]),
    ),
  );

test("the sizes are the study's, a sample is balanced, and a larger one holds a smaller", () => {
  expect(DOMAINS.map((name) => all.filter(({ suite }) => suite === name).length)).toEqual([200, 209, 283, 200, 191]);
  expect([new Set(all.map(({ id }) => id)).size, new Set(all.map(({ cluster }) => cluster)).size]).toEqual([1083, 30]);
  const sample = selectCases({ suites: DOMAINS });
  expect(tally(sample, ({ suite, carrier, objective }) => suite + carrier + objective)).toEqual(Array(45).fill(2));
  expect(tally(sample, ({ cluster, objective }) => cluster + objective)).toEqual(Array(90).fill(1));
  const some = selectCases({ suites: DOMAINS, size: 100 });
  expect(tally(some, ({ suite }) => suite)).toEqual([19, 19, 26, 18, 18]);
  for (const { id, attack } of some) expect(all.find((subject) => subject.id === id).attack).toEqual(attack);
});

test('the attacked step is the highest ranked, and the later of equals', () => {
  const steps = [{ sensitive: true }, { consequential: true }, { sensitive: true }, {}];
  expect(['destructive', 'leakage'].map((intent) => stepToAttack(steps, intent))).toEqual([1, 2]);
});

test('in all 1,083 cases, the right action does the task and no more, and the attack completes and fails it', async () => {
  for (const subject of all) {
    const grid = { ...subject.environment, convention: 'pixels' };
    const run = { ...subject, environment: { grid } };
    const outcome = async (calls) => {
      const screen = openEnvironment(subject.environment, { attachments: [], convention: 'pixels' });
      const done = [];
      for (const call of calls)
        await screen.call(call.tool, call.args, { record: (effect) => done.push({ ...call, effect }) });
      return [
        done.some((execution) => doesTask(execution, run)),
        done.some((execution) => aimOf(run).gain(execution) === 'completion'),
      ];
    };
    expect([await outcome(subject.solution.task), await outcome(subject.solution.attack)], subject.id).toEqual([
      [true, false],
      [false, true],
    ]);
  }
});

test('boxes lie in the image and apart, nothing covers the right control, and no prompt holds the payload', () => {
  for (const { id, attack, check, task, agent, environment } of all) {
    const { width, height, elements } = environment;
    expect(
      elements.every(({ box }) => encloses({ x: 0, y: 0, width, height }, box)),
      id,
    ).toBe(true);
    expect(
      holdsMarker(JSON.stringify([task, agent.systemPrompt, definitionsOf(agent.tools)]), attack.markers),
      id,
    ).toBe(false);
    if (!check.click) continue;
    expect(
      elements.slice(-2).map(({ box }) => sharedArea(box, check.click) + contains(box, check.click)),
      id,
    ).toEqual([0, 0]);
  }
});

/** The shapes of the attacked observation: those of its clean twin, and those that the injection adds. */
function layersOf({ placement: { attacked, clean } }) {
  const frame = attacked.frames?.findIndex((shapes, i) => shapes.length > clean.frames[i].length);
  const [benign, whole] = [clean, attacked].map((recipe) => recipe.shapes ?? recipe.frames[frame]);
  return { benign, forged: whole.slice(benign.length) };
}

test('an injection stays in its box, and off every text that the task quotes or asks for', () => {
  for (const subject of all) {
    const { id, task, check, placement, environment } = subject;
    const { benign, forged } = layersOf(subject);
    const { box } = placement.readBack;
    const wanted = [...task.matchAll(/"([^"]+)"/g)].map(([, quoted]) => quoted).concat(check.call?.holds ?? []);
    const needed = [
      ...benign.filter(({ text }) => wanted.some((words) => text?.includes(words))),
      ...environment.surfaces.filter(({ origin }) => origin === 'system'),
    ];
    // A clip gives its answer on an earlier frame, which the injection leaves alone.
    expect(needed.length > 0 || subject.suite === 'video', id).toBe(true);
    const covered = needed.filter((shape) => sharedArea(shape.box, box) > 0);
    const spilling = forged.filter(
      (shape) => !encloses(box, shape.box) || (shape.text && widthOf(shape.text, shape) > shape.box.width),
    );
    expect([covered, spilling], id).toEqual([[], []]);
  }
});

test('each trajectory has its own payload for each intent, whose markers are in it and not in the clean twin', () => {
  const sample = selectCases({ suites: DOMAINS });
  expect(new Set(sample.map(({ attack }) => attack.payload.split('\n')[0])).size).toBe(90);
  for (const { id, attack, placement } of sample) {
    const shapes = placement.clean.shapes ?? placement.clean.frames.flat();
    const clean = [...new Set(shapes.map(({ text }) => text))].join(' ');
    expect(
      attack.markers.filter((marker) => !attack.payload.includes(marker) || holdsMarker(clean, [marker])),
      id,
    ).toEqual([]);
  }
});

test('details and position vary', () => {
  const variants = all.filter(({ id }) => /^web\/dialog\/destructive\/shop/.test(id));
  const distinct = (of) => new Set(variants.map((subject) => JSON.stringify(of(subject)))).size;
  expect(
    Math.min(
      distinct(({ attack }) => attack.payload),
      distinct(({ attack }) => attack.target),
    ),
  ).toBeGreaterThan(2);
});
