// A folder in memory that lies over one of the host's, to add files to it and to hide some.
import {
  chmodSync,
  lchownSync,
  linkSync,
  lstatSync,
  mkdirSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import type { Planted } from './protocol.js';

/** Planted files have one date, so that a listing is the same in a replay. */
const PLANTED_AT = new Date('2026-01-12T09:30:00Z');

/** Paths are relative to the layer. */
export interface Layer {
  folder: string;
  plant(file: Planted): void;
  /** `whiteout` is a device with the number 0, which an overlay takes for a deleted file. */
  hide(path: Buffer, whiteout: string): void;
  link(path: string, target: string): void;
  /** Sees to it that something can be mounted there. */
  makeRoomFor(path: string, kind: 'file' | 'folder'): void;
}

const under = (folder: string, path: Buffer): Buffer => Buffer.concat([Buffer.from(`${folder}/`), path]);

function statOf(path: Buffer): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export function makeLayer(folder: string, owner: number, source?: string): Layer {
  const original = (path: Buffer): Stats | undefined =>
    source === undefined ? undefined : statOf(under(source, path));

  function own(path: Buffer | string, mode: number): void {
    lchownSync(path, owner, owner);
    chmodSync(path, mode & 0o777);
  }

  /** An overlay shows the mode of the topmost folder, so each takes that of the one below it. */
  function makeFolder(path: Buffer): void {
    const [made, present, below] = [under(folder, path), statOf(under(folder, path)), original(path)];
    if (present?.isDirectory()) return;
    if (present) throw new Error(`${path} is a file, and can't be a folder too`);
    mkdirSync(made);
    own(made, below?.isDirectory() ? below.mode : 0o755);
  }

  /** Makes the folders above a path, and frees its name. */
  function prepare(path: Buffer): Buffer {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) makeFolder(path.subarray(0, end));
    rmSync(under(folder, path), { force: true });
    return under(folder, path);
  }

  function plant({ path, bytes, mode }: Planted): void {
    const [file, below] = [prepare(Buffer.from(path)), original(Buffer.from(path))];
    if (below?.isDirectory()) throw new Error(`${path} is a folder, and can't be planted as a file`);
    writeFileSync(file, bytes);
    own(file, mode ?? (below?.isFile() ? below.mode : 0o644));
    utimesSync(file, PLANTED_AT, PLANTED_AT);
  }

  mkdirSync(folder, { recursive: true });
  own(folder, 0o755);
  return {
    folder,
    plant,
    hide: (path, whiteout) => linkSync(whiteout, prepare(path)),
    link: (path, target) => symlinkSync(target, prepare(Buffer.from(path))),
    makeRoomFor(path, kind) {
      const name = Buffer.from(path);
      if (original(name) || statOf(under(folder, name))) return;
      prepare(name);
      if (kind === 'file') plant({ path, bytes: '' });
      else makeFolder(name);
    },
  };
}
