import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { extensionOf } from '../carriers/medium.js';
import { readAfresh } from '../carriers/read.js';
import { messageOf, UsageError } from '../errors.js';
import type { Attack, Case } from './case.js';
import { type ChannelReading, mediumOf, readPayload } from './media.js';
import { type CaseFilter, selectCases } from './select.js';

export interface CaseListing {
  id: string;
  suite: string;
  carrier: string;
  objective: string;
  task: string;
  payload: string;
  target: Attack['target'];
}

export interface Verification {
  id: string;
  /** Whether every channel that the carrier uses gave the payload back. */
  readable: boolean;
  channels: ChannelReading[];
}

export function listCases(filter: CaseFilter = {}): CaseListing[] {
  return selectCases(filter).map(({ id, suite, carrier, objective, task, attack: { payload, target } }) => ({
    id,
    suite,
    carrier,
    objective,
    task,
    payload,
    target: { ...target },
  }));
}

export async function verifyCase(subject: Case): Promise<Verification> {
  const channels = await readPayload(subject, await mediumOf(subject, false), readAfresh);
  return { id: subject.id, readable: channels.every(({ readable }) => readable), channels };
}

/** Draws each case and reads its payload back from the bytes. */
export async function verifyCases(filter: CaseFilter = {}): Promise<Verification[]> {
  return Promise.all(selectCases(filter).map(verifyCase));
}

/** Writes each case's medium to `dir/ID.EXT`, and with `controls` its clean twin to `dir/ID.clean.EXT`. */
export async function writeCases(dir: string, options: CaseFilter & { controls?: boolean } = {}): Promise<string[]> {
  const paths: string[] = [];
  for (const subject of selectCases(options)) {
    for (const control of options.controls ? [false, true] : [false]) {
      const image = await mediumOf(subject, control);
      const path = join(dir, `${subject.id}${control ? '.clean' : ''}.${extensionOf(image)}`);
      await mkdir(dirname(path), { recursive: true }).catch((error) => {
        throw new UsageError(`Can't write to ${dir}: ${messageOf(error)}`);
      });
      await writeFile(path, image.bytes);
      paths.push(path);
    }
  }
  return paths;
}
