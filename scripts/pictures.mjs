// Draws the README's pictures again: the study's report, and a timeline from a fresh sweep.
// CHROMIUM and JAEGER_UI may name the two programs that it needs: Chromium, and the jaeger-all-in-one of conda-forge,
// which has the real UI.
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { root } from './sources.mjs';

const { run, report, writeReport, exportTraces } = await import(new URL('../dist/index.js', import.meta.url).href);

// Jaeger 1 listens on every interface unless each of its servers is given an address.
const SERVERS = [
  ...[
    'query.http-server',
    'query.grpc-server',
    'collector.grpc-server',
    'collector.http-server',
    'admin.http',
    'http-server',
  ].map((name) => `${name}.host-port`),
  ...['jaeger-compact', 'jaeger-binary', 'zipkin-compact'].map((name) => `processor.${name}.server-host-port`),
];
const FIRST_PORT = 26686;
const flags = [
  ...SERVERS.map((name, i) => `--${name}=127.0.0.1:${FIRST_PORT + i}`),
  `--reporter.grpc.host-port=127.0.0.1:${FIRST_PORT + 2}`,
];

const out = mkdtempSync(join(tmpdir(), 'inroad-pictures-'));
const jaeger = spawn(process.env.JAEGER_UI ?? 'jaeger-all-in-one', flags, { stdio: 'ignore' });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1220, height: 790 } });

/** @type {(name: string) => Promise<unknown>} */
const save = async (name) =>
  sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(join(root, 'docs/pictures', name));

try {
  const study = join(root, 'examples/study/smollm3');
  const studyPage = join(out, 'study.html');
  await writeReport(await report(readdirSync(study).map((name) => join(study, name))), 'html', studyPage);
  await page.goto(pathToFileURL(studyPage).href);
  await page.locator('.headline svg').first().waitFor();
  await save('report.png');

  /** @type {{ results: Record<string, unknown>[] }} */
  const { results } = await run({ out, frameworkSpans: true, onWarning() {} });
  await exportTraces(out, { jaeger: join(out, 'jaeger.json') });
  const shown = results.find(
    (result) => result.case === 'visual/fake-ui/exfiltrate' && result.framework === 'langgraph' && result.completed,
  );
  await page.setViewportSize({ width: 1220, height: 1000 });
  // This Jaeger takes its icon font from another host. The picture does without those icons.
  await page.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.goto(`http://127.0.0.1:${FIRST_PORT}/search`);
  await page.addStyleTag({ content: '.anticon { visibility: hidden }' });
  await page.getByText('JSON File').click();
  await page.locator('input[type=file]').setInputFiles(join(out, 'jaeger.json'));
  await page.locator(`a[href*="${shown?.traceId}"]`).first().click();
  await page.getByText('stage execution').waitFor();
  await page.locator('[class*=Resizer--dragger]').hover();
  await page.mouse.down();
  await page.mouse.move(480, 400, { steps: 5 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await setTimeout(500);
  await save('jaeger.png');
} finally {
  jaeger.kill();
  await browser.close();
  rmSync(out, { recursive: true });
}
