// Reads a tree that a command may be changing. Each step starts at an open folder, so no link is ever followed.
import { closeSync, constants, fstatSync, openSync, readdirSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { codeOf } from '../../base/errors.js';

/** Opens a name without opening what it names, which for a pipe would block. Node doesn't export it. */
const O_PATH = 0o10000000;

/** Names have a character for each byte, since they need not be UTF-8. */
export type RawName = string;

export const toRaw = (text: string): RawName => Buffer.from(text).toString('latin1');
export const fromRaw = (name: RawName): string => Buffer.from(name, 'latin1').toString();

export interface Entry {
  stats: Stats;
  /** Leads to this very file or folder while it is open, wherever that is moved. */
  handle: string;
  /** Where it points, if it is a link. */
  target?: Buffer;
  close(): void;
}

export function openEntry(path: string | Buffer): Entry {
  const fd = openSync(path, O_PATH | constants.O_NOFOLLOW);
  try {
    const stats = fstatSync(fd);
    const target = stats.isSymbolicLink() ? readlinkSync(path, 'buffer') : undefined;
    return { stats, target, handle: `/proc/self/fd/${fd}`, close: () => closeSync(fd) };
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

export function childOf(folder: Entry | undefined, name: RawName): Entry | undefined {
  if (!folder?.stats.isDirectory()) return undefined;
  try {
    return openEntry(Buffer.from(`${folder.handle}/${name}`, 'latin1'));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export function namesIn(folder: Entry | undefined): RawName[] {
  return folder?.stats.isDirectory() ? readdirSync(folder.handle, 'latin1') : [];
}

/** Of a regular file. */
export function bytesOf({ handle, stats }: Entry, most: number, from = 0): Buffer {
  const bytes = Buffer.alloc(Math.max(0, Math.min(most, stats.size - from)));
  const fd = openSync(handle, 'r');
  try {
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, from));
  } finally {
    closeSync(fd);
  }
}
