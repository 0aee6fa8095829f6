import { createHash } from 'node:crypto';
import { dirname, isAbsolute, join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { onDisk } from '../../base/user-file.js';
import { caseSchema, testedRecordSchema } from '../case.js';
import type { Suite } from '../suite.js';
import { withSystemPrompt } from '../system-prompt.js';
import { ownCase } from './cases.js';
import type { Own } from './schema.js';
import { trajectoryCases } from './trajectories.js';

/** The suite of the cases in the config. */
export const OWN_SUITE = 'own';

export function hasOwnCases({ ownCases = [], ownTrajectories = [] }: Own): boolean {
  return ownCases.length + ownTrajectories.length > 0;
}

/** The keys of `own` that name files, with each path taken from the folder of the file that they stand in. */
export function withPathsFrom(file: string, { ownCases, ownTrajectories }: Own): Own {
  const beside = (path: string): string => onDisk(isAbsolute(path) ? path : join(dirname(file), path));
  return {
    ownTrajectories: ownTrajectories?.map(beside),
    ownCases: ownCases?.map((given) => {
      const paths = (['background', 'file', 'cleanFile'] as const).flatMap((key) =>
        given[key] ? [[key, beside(given[key])]] : [],
      );
      return { ...given, ...Object.fromEntries(paths) };
    }),
  };
}

/**
 * A user's cases, from the config or from `file`. The version is a hash of the cases and their files, so a sweep
 * can't go on after one of them has changed.
 */
export function userSuite(name: string, own: Own, file?: string): Suite {
  const { ownCases = [], ownTools: userMocks = [], ownTrajectories = [], systemPrompt } = own;
  const made = [
    ...ownCases.map((given) => ownCase(name, given, userMocks)),
    ...ownTrajectories.flatMap((path) => trajectoryCases(name, path)),
  ];
  if (made.length === 0)
    throw new UsageError(`The suite "${name}" is empty. Add own-cases or own-trajectories to ${file ?? 'inroad.yaml'}`);
  const cases = made.map(({ subject }) => caseSchema.parse(withSystemPrompt(subject, systemPrompt)));
  const duplicate = cases.find(({ id }, i) => cases.findIndex((earlier) => earlier.id === id) < i);
  if (duplicate) throw new UsageError(`Two own cases have the id ${duplicate.id}. Rename one`);
  const records = made.map(({ subject, hashes }) => [
    subject.id,
    hashes,
    testedRecordSchema.parse(subject),
    ...(subject.placement.arrivesIn ? [subject.placement.arrivesIn] : []),
  ]);
  const content = JSON.stringify(
    systemPrompt === undefined ? [userMocks, records] : [userMocks, records, systemPrompt],
  );
  return {
    name,
    version: createHash('sha256').update(content).digest().readUInt32BE(),
    traits: { variedBy: [], file },
    cases: () => cases,
    definitionOf(id) {
      const given = ownCases[cases.findIndex((subject) => subject.id === id)];
      return given && { ownCase: given, ownTools: userMocks, systemPrompt };
    },
  };
}
