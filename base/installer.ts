import { spawn } from 'node:child_process';

const NEWS_EVERY_MS = 10_000;

/** How a caller follows and stops what is installed or fetched on first use. */
export interface Fetching {
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
  shell?: boolean;
}

/** Runs a package manager, with a notice now and then. It rejects with the last lines that the program printed. */
export function runInstaller(
  [command = '', ...args]: readonly string[],
  place: Place,
  { signal, onNotice }: Fetching,
): Promise<void> {
  const child = spawn(command, args, { ...place, stdio: ['ignore', 'pipe', 'pipe'], signal });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  // An index's URL may hold a password.
  const lines = (): string[] =>
    output
      .replace(/\/\/[^/@\s]+@/g, '//')
      .trim()
      .split(/\s*\n\s*/);
  const started = Date.now();
  const news = setInterval(() => {
    const seconds = Math.round((Date.now() - started) / 1000);
    onNotice?.(`  ${seconds} s: ${lines().at(-1)?.slice(0, 70) || 'still working'}`);
  }, NEWS_EVERY_MS);
  return new Promise<void>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code) => (code === 0 ? resolve() : reject(new InstallerFailure(lines()))));
  }).finally(() => clearInterval(news));
}

export class InstallerFailure extends Error {
  constructor(readonly lines: readonly string[]) {
    super(lines.slice(-4).join(' '));
  }
}
