// How one inroad process tells whether another, which left a file, is still there.
import { hostname } from 'node:os';
import { codeOf } from './errors.js';

/** This machine's name, as it can stand in a file's name. */
export const HOST = hostname().replace(/[^\w.-]/g, '_');

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
