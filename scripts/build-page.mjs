// Bundles the code and the styles that every report.html carries.
import { build } from 'esbuild';
import { root } from './sources.mjs';

await build({
  absWorkingDir: root,
  entryPoints: ['reports/page/main.tsx', 'reports/page/main.css'],
  outdir: 'dist/reports/page',
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
  banner: { js: '/* Holds Preact (MIT licence), and Observable Plot and D3 (ISC licence). */' },
});
