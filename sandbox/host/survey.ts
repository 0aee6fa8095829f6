// Walks a folder, once for a sweep, for what mustn't show or can't be written.
import { execFile } from 'node:child_process';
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

/** The files to hide, relative to the folder. They are bytes, since a name need not be UTF-8. */
export async function secretFilesIn(folder: string, { logins }: { logins: boolean }): Promise<Buffer[]> {
  const others = logins ? LOGIN_FILES.flatMap((name) => ['-o', '-name', name]) : [];
  // A folder named .env is a virtual environment.
  const printed = await runOnTree('find', [folder, '(', ...ENV_FILES, ...others, ')', '!', '-type', 'd', '-print0']);
  const paths = printed.split('\0').slice(0, -1);
  return paths.map((path) => Buffer.from(path, 'latin1').subarray(Buffer.byteLength(folder) + 1));
}

/** Through an overlay, a user can write only to files that are theirs and their group's. */
export async function isAllOwnedBy(folder: string, { uid, gid }: { uid: number; gid: number }): Promise<boolean> {
  const foreign = ['(', '!', '-user', String(uid), '-o', '!', '-group', String(gid), ')'];
  return (await runOnTree('find', [folder, ...foreign, '-print', '-quit'])) === '';
}
