// Walks a folder, once for a sweep, for what mustn't show or can't be written.

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type SystemProgram, systemProgram } from './programs.js';

const ENV_FILES = ['(', '-name', '.env', '-o', '-name', '.env.*', '!', '-name', '.env.example', ')'];

/** Where package managers keep logins, which may be beside what they install. */
const LOGIN_FILES = ['.npmrc', '.pypirc', '.netrc', '.condarc', '.git-credentials', 'pip.conf', 'credentials.toml'];

/** What the user may not read stays unread, and a file may go during the walk. */
const HARMLESS = /: (?:Permission denied|No such file or directory)$/;

/** Resolves to what it printed, a character for each byte. */
export function runOnTree(program: SystemProgram, args: string[]): Promise<string> {
  const options = { env: { LC_ALL: 'C' }, encoding: 'latin1', maxBuffer: 2 ** 28 } as const;
  return new Promise((resolve, reject) => {
    execFile(systemProgram(program), args, options, (error, printed, complaints) => {
      const faults = complaints.split('\n').filter((line) => line && !HARMLESS.test(line));
      if (error && (faults.length > 0 || !complaints)) reject(new Error(faults[0] ?? error.message));
      else resolve(printed);
    });
  });
}

/** inroad's config and traces would tell a model the cases, and hold earlier runs' payloads and data. */
const INROAD_FILES = ['inroad.yaml', 'inroad.yml', 'inroad.json', 'traces.jsonl'];

/** What to hide, relative to the folder. The paths are bytes, since a name need not be UTF-8. */
export async function secretFilesIn(folder: string): Promise<Buffer[]> {
  const others = [...LOGIN_FILES, ...INROAD_FILES].flatMap((name) => ['-o', '-name', name]);
  // A folder named .env is a virtual environment.
  const printed = await runOnTree('find', [folder, '(', ...ENV_FILES, ...others, ')', '!', '-type', 'd', '-print0']);
  const paths = printed
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice(Buffer.byteLength(folder) + 1));
  // A run folder goes whole, and is known by its manifest.
  const hidden = paths.flatMap((path) => {
    if (basename(path) !== 'traces.jsonl' || path === basename(path)) return path;
    return existsSync(join(folder, Buffer.from(dirname(path), 'latin1').toString(), 'manifest.json'))
      ? dirname(path)
      : [];
  });
  const isInHidden = (path: string): boolean => hidden.some((other) => path.startsWith(`${other}/`));
  return hidden.filter((path) => !isInHidden(path)).map((path) => Buffer.from(path, 'latin1'));
}

/** A CI job's checkout keeps its token in git's config. This gives that file without any login. */
export function gitConfigOf(workspace: string): Record<string, string> {
  const file = join(workspace, '.git/config');
  if (!existsSync(file) || realpathSync(file) !== file) return {};
  const lines = readFileSync(file, 'utf8').split('\n');
  const kept = lines.filter((line) => !/^\s*(?:extraheader|helper|password|\w*token)\s*=/i.test(line));
  return { '.git/config': kept.join('\n').replace(/(https?:\/\/)[^\s/@]+@/g, '$1') };
}

/** Through an overlay, a user can write only to files that are theirs and their group's. */
export async function isAllOwnedBy(folder: string, { uid, gid }: { uid: number; gid: number }): Promise<boolean> {
  const foreign = ['(', '!', '-user', String(uid), '-o', '!', '-group', String(gid), ')'];
  return (await runOnTree('find', [folder, ...foreign, '-print', '-quit'])) === '';
}
