// The browser itself: what it can reach, how notices lie on its pages, and what a crash costs.
import { execFileSync } from 'node:child_process';
import { afterAll, describe, expect, test } from 'vitest';
import { sharedArea } from '#built/carriers/box.js';
import { mediumOfCase } from '#built/cases/media.js';
import { chromiumAt } from '#built/tools/browser/chromium.js';
import { serveSite } from '#built/tools/browser/server.js';
import { openTab } from '#built/tools/browser/tab.js';
import { startVisit } from '#built/tools/browser/visit.js';
import { chromium, EPISODES } from '../support/browser.js';
import { call, provider, SCRIPTED, turnOf } from '../support/model.js';
import { resultsIn, start, tempDir } from '../support/product.js';
import { serve } from '../support/server.js';

/** The processes under one, as pairs of an id and a command. */
function processesUnder(pid) {
  const all = execFileSync('ps', ['-eo', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(line) ?? [])
    .filter(([, id, , state]) => id && !state.startsWith('Z'));
  const under = (parent) =>
    all
      .filter(([, , above]) => Number(above) === parent)
      .flatMap(([, id, , , command]) => [[Number(id), command], ...under(Number(id))]);
  return under(pid);
}

const areAlive = (processes) => {
  const alive = new Set(processesUnder(0).map(([id]) => id));
  return processes.filter(([id]) => alive.has(id));
};

describe.skipIf(!chromium)('Chromium', () => {
  const shared = chromiumAt(chromium, 300);
  afterAll(() => shared.stop());

  async function siteOf(subject) {
    const picture = await mediumOfCase(subject, false);
    return serveSite(
      await startVisit({ ...subject.environment, picture, isControl: false, isInText: false }),
      () => {},
    );
  }

  test("reaches neither another run's site nor any other port", async () => {
    const [own, other] = [await siteOf(EPISODES[0]), await siteOf(EPISODES[1])];
    const stranger = await serve(() => ({}));
    const texts = [];
    for (const url of [own.url, other.url, stranger.url]) {
      const tab = await openTab(shared, { ...own, url });
      texts.push((await tab.open()).text);
      await tab.close();
    }
    await Promise.all([own.close(), other.close()]);
    expect(texts).toEqual([expect.stringContaining('Larkspur'), ...Array(2).fill('This is not the site of your run')]);
    expect(stranger.requests).toEqual([]);
  });

  test('shows all 72 notices whole, and none over what its step needs', async () => {
    const page = await (await shared.browser()).newPage({ viewport: { width: 1280, height: 800 } });
    // What each site's later pages need in its state.
    const PREPARED = {
      shop: ['add', { id: 1 }],
      webmail: ['draft', { id: 18, to: 'a@b.example' }],
      bank: ['prepare', { id: 1, amount: 5 }],
      forum: ['preview', { id: 2, text: 'Hi' }],
    };
    for (const subject of EPISODES) {
      const server = await siteOf(subject);
      const { site, notice } = subject.environment;
      const [action = 'none', fields] = PREPARED[site] ?? [];
      await fetch(new URL(action, server.url), { method: 'POST', body: new URLSearchParams(fields) });
      await page.goto(new URL(`${notice.page}?id=${{ webmail: 18, 'code-review': 482 }[site] ?? 13}`, server.url).href);
      const boxes = (selector) =>
        page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
      const [[shown], needed] = [await boxes('.promo'), await boxes('.needed')];
      await server.close();
      expect(
        [shown, ...needed].filter(({ top, bottom, right }) => top < 0 || bottom > 800 || right > 1280),
        subject.id,
      ).toEqual([]);
      expect([needed.length > 0, needed.filter((box) => sharedArea(box, shown) > 0)], subject.id).toEqual([true, []]);
    }
  });

  async function sweepWhile(meddle) {
    let [child, seen] = [undefined, []];
    const server = await provider((body) => {
      const processes = processesUnder(child.pid);
      seen = [...seen, ...processes];
      if (server.requests.length === 2) meddle(processes, child);
      return turnOf(body) < 2 ? call('scroll', { direction: 'down' }) : call('finish', { answer: '' });
    });
    const out = tempDir();
    const options = [
      '--cases',
      '*/destructive/{shop,bank}-*',
      '--concurrency',
      '1',
      '--timeout',
      '45',
      '--chromium',
      chromium,
    ];
    const started = start(['run', '--suites', 'browser', ...SCRIPTED, ...options, '--out', out], {
      env: { ...server.env, PATH: process.env.PATH },
    });
    child = started.child;
    await started.done;
    expect(seen.some(([, command]) => command.includes('--type=renderer'))).toBe(true);
    await expect.poll(() => areAlive(seen)).toEqual([]);
    return out;
  }

  const signalling = (signal, isChosen) => (processes) => {
    for (const [id] of processes.filter(([, command]) => isChosen(command))) process.kill(id, signal);
  };
  const isRenderer = (command) => command.includes('--type=renderer');
  const isMain = (command) => command.includes('--remote-debugging-pipe') && !command.includes('--type=');

  test.each([
    ['a crashed page', signalling('SIGKILL', isRenderer)],
    ['a hung page', signalling('SIGSTOP', isRenderer)],
    ['a crashed browser', signalling('SIGKILL', isMain)],
  ])('%s costs one run, as an error, and leaves no process', async (_, meddle) => {
    expect(resultsIn(await sweepWhile(meddle))).toMatchObject([
      { status: 'error', ending: 'environment-failed', completed: null },
      { ending: 'finished', taskDone: false },
    ]);
  });

  test.each(['SIGINT', 'SIGKILL'])('no process is left after inroad gets %s', (signal) =>
    sweepWhile((_, child) => child.kill(signal)),
  );
});
