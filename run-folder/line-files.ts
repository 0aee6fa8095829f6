import { appendFileSync, closeSync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { parseJson } from '../base/json.js';

/** The bytes after a file's last line feed. */
function unfinishedLine(fd: number, size: number): Buffer {
  for (let length = Math.min(size, 4096); ; length = Math.min(size, length * 8)) {
    const tail = Buffer.alloc(length);
    readSync(fd, tail, 0, length, size - length);
    if (tail.includes(10) || length === size) return tail.subarray(tail.lastIndexOf(10) + 1);
  }
}

/** Creates a JSON Lines file, or mends the end of one: half a line, from a kill or a full disk, is dropped. */
export function endAtWholeLine(path: string): void {
  appendFileSync(path, '');
  const fd = openSync(path, 'r+');
  try {
    const { size } = fstatSync(fd);
    const tail = unfinishedLine(fd, size);
    if (parseJson(tail.toString()) !== undefined) appendFileSync(path, '\n');
    else if (tail.length > 0) ftruncateSync(fd, size - tail.length);
  } finally {
    closeSync(fd);
  }
}

/** A write that fails leaves no half line for the next one to join. */
export function appendLine(path: string, json: string): void {
  try {
    appendFileSync(path, `${json}\n`);
  } catch (error) {
    endAtWholeLine(path);
    throw error;
  }
}
