import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { fromHere } from './origin.js';

const IN_PROJECT = 'node_modules/.bin/inroad';

/** The words that start inroad in the user's shell. npm and npx add folders to the path that this shell lacks. */
export function programWords(): string[] {
  const isLasting = (folder: string): boolean => !process.env.npm_command || !folder.includes('node_modules');
  const path = (process.env.PATH ?? '').split(delimiter).filter(isLasting).join(delimiter);
  const onPath = which.sync('inroad', { path, nothrow: true });
  if (existsSync(IN_PROJECT) && onPath !== resolve(IN_PROJECT)) return [IN_PROJECT];
  if (onPath) return ['inroad'];
  return ['node', fromHere(fileURLToPath(new URL('../cli/main.js', import.meta.url)))];
}
