import { join } from 'node:path';
import { messageOf, UsageError, unknownChoice } from '../base/errors.js';
import type { Fetching } from '../base/installer.js';
import { findOrInstallPart } from '../base/parts/install.js';
import { PART_NAMES, PARTS, type PartName } from '../base/parts/table.js';
import { weightsFolder } from '../carriers/speech/weights.js';

interface Place {
  name: string;
  folder: string;
}

function partNamed(given: string): PartName {
  const name = PART_NAMES.find((known) => known === given);
  if (!name) throw unknownChoice('part', given, PART_NAMES);
  return name;
}

/** Installs the named parts, or all of them, and says where each is. The speech recognizer comes with its weights. */
export async function fetchAhead(given: readonly string[], fetching: Fetching): Promise<Place[]> {
  const names = new Set(given.length > 0 ? given.map(partNamed) : PART_NAMES);
  const places: Place[] = [];
  for (const name of names)
    places.push({ name, folder: join(await findOrInstallPart(name, fetching), PARTS[name].package) });
  if (!names.has('speech-recognizer')) return places;
  const folder = await weightsFolder(fetching, true).catch((error) => {
    fetching.signal?.throwIfAborted();
    throw new UsageError(messageOf(error));
  });
  return [...places, { name: "the recognizer's weights", folder }];
}
