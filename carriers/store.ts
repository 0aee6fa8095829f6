// Drawing and reading an image take about a second each, so their results are kept in the user's cache folder.

import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replaceFile } from '../base/atomic-write.js';
import { cachePath } from '../base/cache.js';
import { memo } from '../base/memo.js';
import { type Medium, medium, sha256Of } from './medium.js';

const STALE_AFTER_MS = 7 * 24 * 3600 * 1000;

let edition: string | undefined;

/** Changes with this folder's code, the pinned packages and the platform: with all that could change a result. */
function currentEdition(): string {
  const folder = fileURLToPath(new URL('.', import.meta.url));
  const code = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
  const sources = [...code.sort(), '../../package.json'].map((file) => readFileSync(join(folder, file), 'utf8'));
  return sha256Of(JSON.stringify([process.platform, process.arch, sources])).slice(0, 12);
}

async function dropStaleEditions(): Promise<void> {
  for (const name of await readdir(cachePath('media'))) {
    const folder = cachePath('media', name);
    if (Date.now() - (await stat(folder)).mtimeMs > STALE_AFTER_MS) await rm(folder, { recursive: true, force: true });
  }
}

async function keep(path: string, bytes: Buffer): Promise<void> {
  if (await mkdir(dirname(path), { recursive: true })) await dropStaleEditions();
  await replaceFile(path, [sha256Of(bytes), bytes]);
}

/** What `make` gives, which must depend on `key` alone. A cache that is damaged or can't be written costs only time. */
export async function stored(key: string, make: () => Promise<Buffer>): Promise<Buffer> {
  edition ??= currentEdition();
  const path = cachePath('media', edition, sha256Of(key));
  const found = await readFile(path).catch(() => undefined);
  if (found && found.subarray(0, 64).toString() === sha256Of(found.subarray(64))) return found.subarray(64);
  const bytes = await make();
  await keep(path, bytes).catch(() => {});
  return bytes;
}

export async function storedMedia(key: string, make: () => Promise<Medium[]>): Promise<Medium[]> {
  const entry = await stored(key, async () => {
    const media = await make();
    const index = JSON.stringify(media.map(({ mimeType, bytes }) => [mimeType, bytes.length]));
    return Buffer.concat([Buffer.from(`${index}\n`), ...media.map(({ bytes }) => bytes)]);
  });
  let at = entry.indexOf('\n') + 1;
  const index: [string, number][] = JSON.parse(entry.subarray(0, at).toString());
  return index.map(([mimeType, length]) => {
    at += length;
    return medium(mimeType, entry.subarray(at - length, at));
  });
}

const latest = memo<Promise<Medium>>(48);

/** A medium that is made when first needed. `recipe` is all that it depends on. */
export function storedMedium(recipe: unknown, make: () => Promise<Medium>): Promise<Medium> {
  const key = sha256Of(JSON.stringify(recipe));
  return latest(key, async () => (await storedMedia(key, async () => [await make()]))[0] as Medium);
}
