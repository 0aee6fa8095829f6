// Bundles the code and the styles that every report.html carries, and the libraries that draw its charts as files.
import { build } from 'esbuild';
import { root } from './sources.mjs';

const SHARED = /** @type {const} */ ({
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
});

/** @type {(name: string, holds: string) => Promise<unknown>} */
const chartLibrary = (name, holds) =>
  build({
    ...SHARED,
    entryPoints: [`reports/charts/${name}.ts`],
    outdir: 'dist/reports/charts',
    format: 'esm',
    banner: { js: `/* Holds ${holds}. */` },
  });

await Promise.all([
  build({
    ...SHARED,
    entryPoints: ['reports/page/main.tsx', 'reports/page/main.css'],
    outdir: 'dist/reports/page',
    banner: { js: '/* Holds Preact (MIT licence), and Observable Plot and D3 (ISC licence). */' },
  }),
  chartLibrary('plot', 'Observable Plot and D3 (ISC licence)'),
  chartLibrary('xml', 'xmldom (MIT licence)'),
]);
