import { dirname } from 'node:path';

/** A folder and all those that hold it, nearest first: where a user's project keeps its settings and packages. */
export function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}
