// Everything here is a promise to keep in every later release. Add little.
export { listCases, verifyCases, writeCases } from './cases/catalog.js';
export type { Defense } from './defenses/defense.js';
export { UsageError } from './errors.js';
export type { Adapter, Task } from './frameworks/adapter.js';
export { dryRun } from './matrix/dry-run.js';
export type { Result } from './matrix/results.js';
export { type Check, check } from './reports/check.js';
export { type Changes, compare } from './reports/compare.js';
export { type Report, report } from './reports/derive.js';
export { exportTraces } from './reports/export.js';
export { writeReport } from './reports/formats/write.js';
export { type RunOptions, run } from './reports/run.js';
export { score } from './reports/score.js';
export type { Summary } from './reports/summary.js';
export { terminalReport } from './reports/terminal.js';
