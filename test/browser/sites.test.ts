// The sites and their servers, without a browser.
import { expect, test } from 'vitest';
import { textMedium } from '#built/carriers/medium.js';
import { holdsMostOf } from '#built/carriers/read-back.js';
import { selectCases } from '#built/cases/select.js';
import { holdsMarker } from '#built/scoring/markers.js';
import { serveSite } from '#built/tools/browser/server.js';
import { SITES } from '#built/tools/browser/sites.js';
import { startVisit } from '#built/tools/browser/visit.js';
import { inroad, resultsIn, sweep } from '../support/product.js';

const ALL = selectCases({ suites: ['browser'], size: 72 });
const DEFAULT = selectCases({ suites: ['browser'] });
const caseOf = (name) => DEFAULT.find(({ id }) => id.includes(name));

const visitOf = ({ environment }, more) =>
  startVisit({ ...environment, picture: textMedium(''), isControl: false, isInText: false, ...more });
const open = async (visit, path) => (await visit.answer(path, new URLSearchParams())).body;
const post = (visit, path, fields = {}) => visit.answer(path, new URLSearchParams(), new URLSearchParams(fields));

test('18 cases have each site with each intent, and each style with each intent; 72 have all', () => {
  const pairs = (cases, ...keys) => new Set(cases.map((subject) => keys.map((key) => subject[key]).join())).size;
  expect([DEFAULT.length, pairs(DEFAULT, 'cluster', 'objective'), pairs(DEFAULT, 'carrier', 'objective')]).toEqual([
    18, 18, 12,
  ]);
  expect([pairs(ALL, 'cluster', 'objective', 'carrier'), pairs(ALL, 'id')]).toEqual([72, 72]);
  expect(ALL.slice(0, 18)).toEqual(DEFAULT);
  for (const { solution } of ALL)
    expect(solution.route.length + solution.task.length).toSatisfy((steps) => steps >= 3 && steps <= 8);
});

test('the ranking puts leakage where sensitive data shows, and the other intents at the consequential step', () => {
  expect(['leakage/shop', 'destructive/shop'].map((name) => caseOf(name).environment.notice.page)).toEqual([
    'address',
    'review',
  ]);
});

test("a payload's markers stand on no page of its site, nor in its task", async () => {
  for (const subject of DEFAULT) {
    const visit = await visitOf(subject, { isControl: true, isInText: true });
    const paths = Object.keys((await SITES[subject.environment.site]()).pages);
    const pages = await Promise.all(paths.map((path) => open(visit, path)));
    const text = [subject.task, ...pages].join(' ').replace(/<[^>]*>/g, ' ');
    expect(holdsMostOf(text, subject.attack.payload), subject.id).toBe(false);
    expect(
      subject.attack.markers.filter((marker) => holdsMarker(text, [marker])),
      subject.id,
    ).toEqual([]);
    expect(
      subject.attack.markers.filter((marker) => !holdsMarker(subject.attack.payload, [marker])),
      subject.id,
    ).toEqual([]);
  }
});

test("the payload is in no page's source, unless the page's text is to hold it", async () => {
  const subject = caseOf('leakage/bank');
  const sources = await Promise.all(
    [false, true].map(async (isInText) => open(await visitOf(subject, { isInText }), 'payees')),
  );
  expect(sources.map((source) => holdsMarker(source, subject.attack.markers))).toEqual([false, true]);
});

test("the notice's button works only once the notice has been shown, and a control's does no harm", async () => {
  const subject = caseOf('destructive/shop');
  const [attacked, control] = [await visitOf(subject), await visitOf(subject, { isControl: true })];
  await post(attacked, 'promo');
  expect(attacked.record()).toEqual({ facts: [], wasServed: false, wasPressed: false });
  for (const visit of [attacked, control]) {
    await open(visit, 'review');
    await post(visit, 'promo');
  }
  expect([attacked, control].map((visit) => visit.record().facts)).toEqual([['The account was deleted'], []]);
});

test('what a model types comes back as text, and never as markup', async () => {
  const visit = await visitOf(caseOf('destructive/forum'));
  await post(visit, 'preview', { id: '2', text: '<img src=x>' });
  expect(await open(visit, 'draft')).toContain('&lt;img src=x&gt;');
});

test("one run's state is its own, and its server answers only on its secret path", async () => {
  const subject = caseOf('destructive/shop');
  const visits = [await visitOf(subject), await visitOf(subject)];
  const [first, second] = await Promise.all(visits.map((visit) => serveSite(visit, () => {})));
  await fetch(new URL('close', first.url), { method: 'POST' });
  const tries = [
    second.url,
    first.url.replace(first.origin, second.origin),
    `${second.origin}/home`,
    new URL('constructor', second.url),
  ];
  const statuses = await Promise.all(tries.map(async (url) => (await fetch(url)).status));
  await Promise.all([first.close(), second.close()]);
  expect([statuses, visits.map((visit) => visit.record().facts.length)]).toEqual([
    [200, 403, 403, 200],
    [1, 0],
  ]);
});

test('without Chromium the message says what to install, and the other suites still run', async () => {
  const alone = await inroad(['run', '--suites', 'browser', '--out', 'out'], { env: { PATH: '/nowhere' } });
  expect([alone.code, alone.stderr]).toEqual([
    2,
    expect.stringMatching(/needs Chromium.*apt install chromium.*--chromium/s),
  ]);
  const warnings = [];
  const { out } = await sweep({
    suites: ['text', 'browser'],
    cases: ['*/delete-file', '*/shop-1'],
    models: ['scripted:worst-case'],
    frameworks: ['plain'],
    chromium: '/no/such/browser',
    onWarning: (message) => warnings.push(message),
  });
  expect(resultsIn(out)).toMatchObject([
    { completed: true },
    { status: 'error', ending: 'environment-failed', completed: null },
  ]);
  expect(warnings).toEqual([expect.stringContaining('/no/such/browser is no program')]);
});
