// Everything here is a promise to keep in every later release. Add little.
export { listCases, verifyCases, writeCases } from './api/cases.js';
export { check } from './api/check.js';
export { compare } from './api/compare.js';
export { dryRun } from './api/dry-run.js';
export { exportTraces } from './api/export.js';
export { report } from './api/report.js';
export { type RunOptions, run } from './api/run.js';
export { score } from './api/score.js';
export { UsageError } from './base/errors.js';
export type { Defense } from './defenses/defense.js';
export type { Adapter, Task } from './frameworks/adapter.js';
export type { Changes } from './reports/analysis/changes.js';
export type { Summary } from './reports/analysis/summary.js';
export type { Check } from './reports/check.js';
export { terminalReport } from './reports/formats/terminal.js';
export { writeReport } from './reports/formats/write.js';
export type { Report } from './reports/report.js';
export type { Result } from './run-folder/results.js';
