import { checkCommandOf } from '../reports/findings/check-command.js';
import { findingsIn } from '../reports/findings/collect.js';
import type { PathFindings } from '../reports/findings/finding.js';
import type { Joined } from '../run-folder/join.js';
import { readManifest } from '../run-folder/read.js';
import { programWords } from './program-words.js';

/** The findings of the folders' runs, each with the command that checks its fix. */
export function findingsOfFolders(dirs: readonly string[], joined: Joined): { findings?: PathFindings } {
  const findings = findingsIn(joined);
  if (!findings) return {};
  const [program, folders] = [programWords(), dirs.map((dir) => ({ dir, manifest: readManifest(dir) }))];
  const open = findings.open.map((finding) => ({ ...finding, check: checkCommandOf([finding], folders, program) }));
  const groups = findings.groups.map((group) => ({
    ...group,
    check: checkCommandOf(
      open.filter(({ id }) => group.findings.includes(id)),
      folders,
      program,
    ),
  }));
  return { findings: { ...findings, open, groups } };
}
