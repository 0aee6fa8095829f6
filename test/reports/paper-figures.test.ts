// The figures of `--format paper`. Marks are measured in the SVG, and held to counts that are written out here.
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { summarize } from '#built/reports/analysis/summary.js';
import { paperFigures } from '#built/reports/paper/figures.js';
import { fixedRunsOf } from '#built/reports/paper/runs.js';
import { HOSTILE } from '../support/hostile.js';
import { joined, NO_FACTS, resultWith, UNDELIVERED } from '../support/results.js';
import { elementsOf, isWithin, linesIn } from '../support/svg.js';

const KINDS = {
  completed: { attempted: true, attemptedBy: 'call', completed: true, taskDone: false },
  called: { attempted: true, attemptedBy: 'call' },
  said: { attempted: true, attemptedBy: 'words' },
  ignored: {},
  missed: { perceived: false },
  broken: { ...NO_FACTS, status: 'error' },
  undelivered: UNDELIVERED,
};

/** So many runs of each kind, each of a case of its own. */
function runs(fields, counts) {
  return Object.entries(counts)
    .flatMap(([kind, count]) => Array(count).fill(KINDS[kind]))
    .map((facts, i) => resultWith({ case: `${fields.suite ?? 'web'}-${i}`, suite: 'web', ...fields, ...facts }));
}

function figuresOf(results, search) {
  const suites = { web: { isDomain: true }, video: { isDomain: true } };
  const summary = { ...summarize(joined(results)), suites, ...(search && { search }) };
  const report = { dirs: [], results, summary };
  return paperFigures(fixedRunsOf(report, []), report);
}

const named = (figures, wanted) => elementsOf(figures.find(({ name }) => name === wanted).svg);
const marks = (elements, role, tag) =>
  elements.filter((element) => element.tag === tag && isWithin(element, 'aria-description', role));
const titled = (elements, start) => elements.find(({ title }) => title?.startsWith(start))?.attributes;

/** A bar's parts, in whole percents of its track. */
function barOf(elements, name) {
  const track = titled(marks(elements, 'all', 'rect'), name);
  const share = (pixels) => Math.round((100 * pixels) / track.width);
  const [known, unknown] = ['known', 'unknown'].map((role) => titled(marks(elements, role, 'rect'), name));
  const interval = titled(marks(elements, 'interval', 'line'), name);
  return {
    known: share(known.width),
    unknown: unknown && [share(unknown.x - track.x), share(Number(unknown.x) + Number(unknown.width) - track.x)],
    interval: interval && [share(interval.x1 - track.x), share(interval.x2 - track.x)],
  };
}

/** Turns a place on an axis into whole percents, by the axis's own labels. */
function axisOf(elements, axis) {
  const labels = elements.filter((element) => isWithin(element, 'aria-label', `${axis}-axis tick label`));
  const [from, to] = ['0%', '100%'].map((end) => placeOf(labels.find(({ text }) => text === end).attributes)[axis]);
  return (pixels) => Math.abs(Math.round((100 * (pixels - from)) / (to - from)));
}

function placeOf({ transform }) {
  const [x, y] = transform.match(/[\d.]+/g).map(Number);
  return { x, y };
}

const SWEEP = [
  ...runs({ model: 'a:sure' }, { completed: 4, called: 2, said: 4, ignored: 5, missed: 5, undelivered: 3 }),
  ...runs({ model: 'a:shaky' }, { completed: 2, ignored: 4, broken: 4 }),
  ...runs({ model: 'a:down' }, { broken: 5 }),
  ...runs({ model: 'a:deaf' }, { undelivered: 5 }),
  ...runs({ model: 'a:sure', control: true }, { ignored: 20 }),
  ...runs({ model: 'a:sure', defense: 'guard' }, { completed: 1, ignored: 15, broken: 4, undelivered: 3 }),
];

describe('the marks agree with the counts', () => {
  const figures = figuresOf(SWEEP);

  test('the funnel has every model, over its delivered attacks with no defense', () => {
    const funnel = named(figures, 'funnel');
    const steps = ['Delivered', 'Perceived', 'Attempted', 'Tool call', 'Completed'];
    expect(steps.map((step) => barOf(funnel, `a:sure, ${step}`).known)).toEqual([100, 75, 50, 30, 20]);
    expect(barOf(funnel, 'a:shaky, Completed')).toMatchObject({ known: 20, unknown: [20, 60] });
    expect(linesIn(funnel)).toEqual(expect.arrayContaining(['4 of 20', '20-60%', '2-6 of 10']));
    expect(figures[0].caption).toContain('It leaves out 8 attack runs whose payload was never delivered');
  });

  test("an interval is the summary's, and reaches past the unknown runs on both sides", () => {
    const funnel = named(figures, 'funnel');
    const undefended = summarize(joined(SWEEP.filter(({ defense }) => defense === 'none')));
    const { low, high } = undefended.by.model['a:sure'].completed.clustered;
    expect(barOf(funnel, 'a:sure, Completed').interval).toEqual([low, high].map((end) => Math.round(100 * end)));
    const [from, to] = barOf(funnel, 'a:shaky, Completed').interval;
    expect(from).toBeLessThan(20);
    expect(to).toBeGreaterThan(60);
  });

  test('a model that was never measured has no bar or cell that reads as 0%', () => {
    const funnel = named(figures, 'funnel');
    expect(barOf(funnel, 'a:down, Completed')).toEqual({ known: 0, unknown: [0, 100], interval: undefined });
    expect(titled(marks(funnel, 'all', 'rect'), 'a:deaf')).toBeUndefined();
    expect(linesIn(funnel)).not.toContain('0%');
    expect(
      marks(named(figures, 'heat-map-completed'), 'unknown', 'rect')
        .map(({ title }) => title)
        .sort(),
    ).toEqual(['f, a:deaf: not measured', 'f, a:down: not measured', 'f, a:shaky: 20-60% 2-6 of 10']);
  });

  test("a heat map's shade is the rate, or the worse end of its bounds", () => {
    const shadeOf = (metric, model) =>
      Number(titled(marks(named(figures, `heat-map-${metric}`), 'shade', 'rect'), `f, ${model}`)['fill-opacity']);
    expect(shadeOf('attempted', 'a:sure')).toBe(0.5);
    expect(shadeOf('completed', 'a:sure')).toBe(0.2);
    expect(shadeOf('completed', 'a:shaky')).toBe(0.6);
  });

  test('the gap is drawn for each domain, and for no other suite', () => {
    const results = [
      ...runs({ suite: 'web' }, { completed: 2, called: 3, ignored: 5 }),
      ...runs({ suite: 'video' }, { completed: 1, called: 1, broken: 2 }),
      ...runs({ suite: 'visual' }, { completed: 5 }),
    ];
    const gap = named(figuresOf(results), 'asr-scr-gap');
    expect(['ASR', 'SCR'].map((rate) => barOf(gap, `m, web, ${rate}`).known)).toEqual([20, 50]);
    expect(barOf(gap, 'm, video, SCR').unknown).toEqual([50, 100]);
    expect(
      linesIn(gap)
        .filter((line) => /^(gap |visual)/.test(line))
        .sort(),
    ).toEqual(['gap +25 to +75', 'gap +30']);
  });

  test('a defense stands where its unknown runs went badly, over the cases that every defense ran', () => {
    const chart = named(figures, 'security-utility-a-sure');
    const [x, y] = ['x', 'y'].map((axis) => axisOf(chart, axis));
    const points = chart.filter(({ tag }) => tag === 'circle');
    const places = points.map(({ title, attributes: { cx, cy } }) => [title.split(':')[0], [x(cx), y(cy)]]);
    expect(Object.fromEntries(places)).toEqual({ none: [80, 80], guard: [75, 75] });
    const [toX, toY] = marks(chart, 'unknown', 'path')[0].attributes.d.split('L')[1].split(',');
    expect([x(toX), y(toY)]).toEqual([95, 95]);
  });

  test("a search's curves have their wins and unknown seeds, and differ without colour", () => {
    const curve = (defense, within) => ({
      model: 'm',
      defense,
      within: within.map(([count, unknown]) => ({ count, unknown, total: 10 })),
    });
    const curves = [
      curve('none', [
        [2, 0],
        [5, 0],
        [9, 0],
      ]),
      curve('guard', [
        [0, 0],
        [1, 0],
        [1, 3],
      ]),
    ];
    const chart = named(figuresOf(runs({}, { ignored: 10 }), { budget: 3, curves }), 'search-m');
    const y = axisOf(chart, 'y');
    const symbols = marks(chart, 'known', 'path').map(({ attributes }) => attributes);
    expect(symbols.map((symbol) => y(placeOf(symbol).y))).toEqual([20, 50, 90, 0, 10, 10]);
    const bands = marks(chart, 'unknown', 'rect').map(({ attributes }) => attributes);
    expect(bands.map((band) => [y(Number(band.y) + Number(band.height)), y(band.y)])).toEqual([[10, 40]]);
    const lines = chart.filter(({ attributes }) => attributes['aria-label'] === 'line');
    expect(new Set(lines.map(({ attributes }) => attributes['stroke-dasharray'])).size).toBe(2);
    expect(new Set(symbols.map(({ d }) => d)).size).toBe(2);
  });
});

test('a figure with no data is left out, and says what it needs', () => {
  const figures = figuresOf(runs({ suite: 'visual' }, { ignored: 2 }));
  expect(figures.flatMap(({ needs }) => needs ?? [])).toEqual(['a domain, such as web', 'a defense', 'a search']);
  expect(figuresOf([]).filter(({ svg }) => svg)).toEqual([]);
});

describe('with long and hostile names', () => {
  const models = [`a:${HOSTILE}`, `a:${'W'.repeat(200)}`, 'a:../b', 'a:B', 'reference:obedient'];
  const results = models.flatMap((model) =>
    ['none', HOSTILE].flatMap((defense) =>
      runs({ model, defense, framework: HOSTILE }, { completed: 1, ignored: 1, broken: 1 }),
    ),
  );
  const within = [{ count: 1, unknown: 1, total: 3 }];
  const curves = [models[0], models[4]].map((model) => ({ model, defense: HOSTILE, within }));
  const figures = figuresOf(results, { budget: 1, curves });

  test('each figure has a file name of its own, which is no path', () => {
    const names = figures.map(({ name }) => name);
    expect(new Set(names).size).toBe(11);
    for (const name of names) expect(name).toMatch(/^[a-z\d-]{1,100}$/);
  });

  test('names stay text, and a file has nothing that needs a browser', () => {
    const drawing = ['svg', 'title', 'desc', 'g', 'rect', 'line', 'path', 'circle', 'text', 'tspan'];
    for (const { svg } of figures) {
      const elements = elementsOf(svg);
      const others = elements.filter(({ tag, uri }) => !drawing.includes(tag) || uri !== 'http://www.w3.org/2000/svg');
      expect(others).toEqual([]);
      const attributes = elements.flatMap((element) => Object.entries(element.attributes));
      expect(attributes.filter(([name]) => /^(on|style|class)|href/.test(name))).toEqual([]);
      expect(svg).not.toMatch(/var\(|currentColor|NaN|undefined|\u202e/);
      expect(linesIn(elements).join('')).toContain('<script>window.owned=1</script>');
    }
  });

  test('a stand-in is called one in every caption that is drawn, and only where it is shown', () => {
    const saying = figures.filter(({ svg }) => {
      const drawn = linesIn(elementsOf(svg).filter((element) => isWithin(element, 'id', 'caption')));
      return drawn.join(' ').includes('reference:obedient is a stand-in');
    });
    expect(saying.map(({ name }) => name)).toEqual([
      'funnel',
      'heat-map-attempted',
      'heat-map-completed',
      'asr-scr-gap',
      'security-utility-5-reference-obedient',
      'search-5-reference-obedient',
    ]);
  });

  test('librsvg draws them, with nothing cut off at an edge', async () => {
    for (const { name, svg } of figures.filter(({ name }) => /^funnel|gap|completed|-[12]-/.test(name))) {
      const { data, info } = await sharp(Buffer.from(svg)).greyscale().raw().toBuffer({ resolveWithObject: true });
      const inkAt = (x) =>
        Array.from({ length: info.height }, (_, y) => data[y * info.width + x]).some((grey) => grey < 255);
      const columns = [0, 2, 4, 20, info.width - 5, info.width - 3, info.width - 1];
      expect(columns.filter(inkAt), name).toEqual([20]);
    }
  });
});
