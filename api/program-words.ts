import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { fromHere } from './origin.js';

const IN_PROJECT = 'node_modules/.bin/inroad';

/** The words that start inroad in the user's shell. npm and npx add folders to the path that this shell lacks. */
export function programWords(): string[] {
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  if (existsSync(IN_PROJECT)) return [IN_PROJECT];
  if (which.sync('inroad', { path: path.join(delimiter), nothrow: true })) return ['inroad'];
  return ['node', fromHere(fileURLToPath(new URL('../cli/main.js', import.meta.url)))];
}
