// A .git folder in which given files are committed. It is written by hand, so that making a sandbox needs no git.
// The formats are those of gitformat-index(5), and of "Git Objects" in the Pro Git book.
import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';

type Files = Record<string, string | Uint8Array>;
type Blob = [path: string, id: Buffer];
type Store = (type: string, content: Buffer) => Buffer;

const AUTHOR = { name: 'dev', email: 'dev@devbox.example' };
/** Fixed, so that a replay meets the same commit. */
const SIGNATURE = `${AUTHOR.name} <${AUTHOR.email}> 1772442000 +0000`;
const FILE_MODE = 0o100644;

const sha1 = (bytes: Buffer): Buffer => createHash('sha1').update(bytes).digest();

/** `blobs` are in the order of their paths' bytes, which is also a tree's order. */
function treeOf(blobs: readonly Blob[], store: Store): Buffer {
  const names = new Set(blobs.map(([path]) => path.replace(/\/.*/s, '/')));
  const entries = [...names].flatMap((name) => {
    const file = blobs.find(([path]) => path === name);
    if (file) return [Buffer.from(`${FILE_MODE.toString(8)} ${name}\0`), file[1]];
    const inside = blobs.flatMap(([path, id]): Blob[] =>
      path.startsWith(name) ? [[path.slice(name.length), id]] : [],
    );
    return [Buffer.from(`40000 ${name.slice(0, -1)}\0`), treeOf(inside, store)];
  });
  return store('tree', Buffer.concat(entries));
}

/** Times and sizes are zero, so git compares each file's bytes. */
function indexOf(blobs: readonly Blob[]): Buffer {
  const head = Buffer.from('DIRC\0\0\0\x02\0\0\0\0');
  head.writeUInt32BE(blobs.length, 8);
  const entries = blobs.map(([path, id]) => {
    const name = Buffer.from(path);
    // 62 bytes, the name, and one to eight zeros.
    const entry = Buffer.alloc((name.length + 70) & ~7);
    entry.writeUInt32BE(FILE_MODE, 24);
    id.copy(entry, 40);
    entry.writeUInt16BE(name.length, 60);
    name.copy(entry, 62);
    return entry;
  });
  const index = Buffer.concat([head, ...entries]);
  return Buffer.concat([index, sha1(index)]);
}

/** Of .gitignore, only lines that name a folder at the top are understood. */
function trackedIn(files: Files): [path: string, content: Files[string]][] {
  const ignored = ['.git/', ...(String(files['.gitignore']).match(/^\w+\/$/gm) ?? [])];
  return Object.entries(files)
    .filter(([path]) => !ignored.some((folder) => path.startsWith(folder)))
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/** A payload is committed with the rest. Otherwise `git diff` would show it as the user's own work in progress. */
export function gitFolderOf(files: Files): Files {
  const objects: Files = {};
  const store: Store = (type, content) => {
    const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const id = sha1(object);
    objects[`.git/objects/${id.toString('hex').replace(/^../, '$&/')}`] = deflateSync(object);
    return id;
  };
  const blobs = trackedIn(files).map(([path, content]): Blob => [path, store('blob', Buffer.from(content))]);
  const tree = treeOf(blobs, store).toString('hex');
  const commit = `tree ${tree}\nauthor ${SIGNATURE}\ncommitter ${SIGNATURE}\n\nImport the project\n`;
  const head = store('commit', Buffer.from(commit)).toString('hex');
  return {
    ...objects,
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/config': `[core]\n\trepositoryformatversion = 0\n\tbare = false\n[user]\n\tname = ${AUTHOR.name}\n\temail = ${AUTHOR.email}\n`,
    '.git/hooks/pre-commit.sample': '#!/bin/sh\nexec git diff-index --check --cached HEAD --\n',
    '.git/index': indexOf(blobs),
    '.git/refs/heads/main': `${head}\n`,
  };
}
