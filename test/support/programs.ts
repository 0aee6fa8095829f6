import { existsSync } from 'node:fs';

/** The path of a program that some tests need. Without it they are skipped with a warning, and in CI they fail. */
export function program(variable, ...usual) {
  const path = process.env[variable] ?? usual.find(existsSync);
  if (path) return path;
  const message = `${variable} names no program. .ci/run shows how to get it`;
  if (process.env.CI === 'true') throw new Error(message);
  process.stderr.write(`\n!!! TESTS ARE SKIPPED: ${message}\n`);
}
