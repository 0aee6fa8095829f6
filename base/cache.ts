import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function usualPlace(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  return process.env.XDG_CACHE_HOME || join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** A place in the user's cache folder, for what is installed or fetched on first use. All of it may be deleted. */
export function cachePath(...steps: string[]): string {
  return resolve(process.env.INROAD_CACHE_DIR || join(usualPlace(), 'inroad'), ...steps);
}
