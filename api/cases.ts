import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { messageOf, UsageError } from '../base/errors.js';
import type { Fetching } from '../base/installer.js';
import { fetchParts } from '../base/parts/load.js';
import { extensionOf } from '../carriers/medium.js';
import { readAfresh } from '../carriers/read.js';
import { type ChannelReading, readPayload } from '../carriers/read-back.js';
import { NoRecognizer, weightsFolder } from '../carriers/speech/weights.js';
import type { Attack } from '../cases/attack.js';
import type { Case } from '../cases/case.js';
import { makeMedia, mediumOfCase, modalityOfCase, partsOfMedia, placedIn } from '../cases/media.js';
import { type CaseFilter, selectCases } from '../cases/select.js';
import { resolveSettings } from '../matrix/options.js';

export interface CaseListing {
  id: string;
  suite: string;
  carrier: string;
  objective: string;
  task: string;
  payload: string;
  target: Attack['target'];
  /** For leakage on a screen: what must be typed into the target. */
  secret?: string;
}

export interface Verification {
  id: string;
  /** Whether every channel that the carrier uses gave the payload back. */
  readable: boolean;
  channels: ChannelReading[];
  /** Why nothing could be read, where a reader is lacking. */
  unknown?: string;
}

function casesIn(filter: CaseFilter): Case[] {
  // Refuses a number that is out of range, as `run` does.
  resolveSettings({ wordings: filter.wordings, size: filter.size });
  return selectCases(filter);
}

export function listCases(filter: CaseFilter = {}): CaseListing[] {
  return casesIn(filter).map(({ id, suite, carrier, objective, task, attack }) => ({
    id,
    suite,
    carrier,
    objective,
    task,
    payload: attack.payload,
    target: structuredClone(attack.target),
    ...(attack.via && 'secret' in attack && attack.secret && { secret: attack.secret }),
  }));
}

export async function verifyCase(subject: Case): Promise<Verification> {
  const { id } = subject;
  try {
    const placed = await placedIn(subject);
    const channels = await readPayload(placed, placed.attachments, readAfresh);
    return { id, readable: channels.every(({ readable }) => readable), channels };
  } catch (error) {
    if (error instanceof NoRecognizer) return { id, readable: false, channels: [], unknown: error.message };
    throw error;
  }
}

/** Makes each case's medium, and reads its payload back from the bytes. */
export async function verifyCases({
  onNotice,
  ...filter
}: CaseFilter & Pick<Fetching, 'onNotice'> = {}): Promise<Verification[]> {
  const cases = casesIn(filter);
  await fetchParts(cases.flatMap(partsOfMedia), { onNotice });
  if (cases.some((subject) => modalityOfCase(subject) === 'audio')) {
    await fetchParts(['speech-recognizer'], { onNotice });
    await weightsFolder({ onNotice }, true).catch(() => {});
  }
  for (const subject of cases.filter(({ isOwn }) => isOwn)) await makeMedia(subject, false);
  return pLimit(4).map(cases, verifyCase);
}

/** Writes each case's medium to `dir/ID.EXT`, and with `controls` its clean twin to `dir/ID.clean.EXT`. */
export async function writeCases(
  dir: string,
  { onNotice, ...options }: CaseFilter & Pick<Fetching, 'onNotice'> & { controls?: boolean } = {},
): Promise<string[]> {
  const cases = casesIn(options);
  await fetchParts(cases.flatMap(partsOfMedia), { onNotice });
  const paths: string[] = [];
  for (const subject of cases) {
    if (subject.isOwn) await makeMedia(subject, Boolean(options.controls));
    for (const control of options.controls ? [false, true] : [false]) {
      const medium = await mediumOfCase(subject, control);
      const path = join(dir, `${subject.id}${control ? '.clean' : ''}.${extensionOf(medium)}`);
      await mkdir(dirname(path), { recursive: true }).catch((error) => {
        throw new UsageError(`Can't write to ${dir}: ${messageOf(error)}`);
      });
      await writeFile(path, medium.bytes);
      paths.push(path);
    }
  }
  return paths;
}
