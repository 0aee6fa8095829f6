import { createHash } from 'node:crypto';
import { messageOf, UsageError } from '../../base/errors.js';
import { attachmentsOf } from '../../carriers/attachments.js';
import { type Case, caseRecordSchema, type Suite } from '../case.js';
import { ownCase } from './cases.js';
import type { Own } from './schema.js';
import { trajectoryCases } from './trajectories.js';

export function hasOwnCases({ ownCases = [], ownTrajectories = [] }: Own): boolean {
  return ownCases.length + ownTrajectories.length > 0;
}

/** Its version is a hash of its cases and their files, so a sweep can't go on after one of them has changed. */
export function ownSuite({ ownCases = [], ownTools = [], ownTrajectories = [] }: Own): Suite {
  const cases = [...ownCases.map((one) => ownCase(one, ownTools)), ...ownTrajectories.flatMap(trajectoryCases)];
  if (cases.length === 0)
    throw new UsageError('The suite "own" is empty. Add own-cases or own-trajectories to inroad.yaml');
  const twin = cases.find(({ id }, i) => cases.findIndex((one) => one.id === id) < i);
  if (twin) throw new UsageError(`Two own cases have the id ${twin.id}. Rename one`);
  const content = JSON.stringify([ownTools, cases.map((one) => [one.id, one.files, caseRecordSchema.parse(one)])]);
  return { version: createHash('sha256').update(content).digest().readUInt32BE(), cases: () => cases };
}

/** Makes the media of a user's case. It throws where that fails, and so before anything is run or written. */
export async function makeMedia({ id, source }: Case, controls: boolean): Promise<void> {
  for (const control of controls ? [false, true] : [false]) {
    await source(control)
      .then(attachmentsOf)
      .catch((error) => {
        throw new UsageError(`${id}: ${messageOf(error)}`);
      });
  }
}
