import { refuse, UsageError } from '../base/errors.js';
import { RULES } from '../scoring/judges/rules.js';
import { cellKey } from '../tracing/cell.js';
import { cellsOf } from './cells.js';
import type { Manifest } from './manifest.js';
import { changed, mismatches } from './mismatches.js';
import { readManifest } from './read.js';
import { inPlannedOrder, type Result, type Results, scoreFolder } from './results.js';
import { shardOf } from './settings.js';

export interface Joined {
  manifests: Manifest[];
  results: Result[];
  /** Shards that are missing, and shards or cells that are doubled. */
  problems: string[];
}

interface Folder {
  dir: string;
  manifest: Manifest;
}

function withShard(manifest: Manifest, shard: string | undefined): Manifest {
  return { ...manifest, settings: { ...manifest.settings, shard } };
}

function checkPoolable(first: Folder, second: Folder): void {
  const [a, b] = [first.manifest, second.manifest];
  if (Boolean(a.replayOf) !== Boolean(b.replayOf)) {
    throw new UsageError(
      `${(a.replayOf ? first : second).dir} is a replay, and is never pooled with live runs. Report it alone`,
    );
  }
  const judges = [a, b].map(({ settings }) => settings.judges.toSorted().join(','));
  const prompts = [a, b].map(({ judgePrompt }) => judgePrompt?.sha256.slice(0, 12) ?? 'an older one');
  const areModelJudged = [a, b].every(({ settings }) => settings.judges.some((judge) => judge !== RULES));
  const differences = [
    // Each shard of a sweep has a replay of its own.
    ...mismatches(a, { ...b, replayOf: a.replayOf }),
    ...(judges[0] === judges[1] ? [] : [`judges: was ${judges[0]}, now ${judges[1]}`]),
    ...(areModelJudged
      ? changed('judge-prompt', prompts[0], prompts[1]).map(
          (change) => `${change}. "inroad score DIR --judges" judges a folder again`,
        )
      : []),
  ];
  refuse(`${first.dir} and ${second.dir} can't be pooled:`, differences);
}

/** Equal for the shards of one sweep. */
function sweepOf({ cases, settings: { frameworks, models, defenses, controls, trials, shard } }: Manifest): string {
  return JSON.stringify([
    cases,
    frameworks.toSorted(),
    models.toSorted(),
    defenses.toSorted(),
    controls,
    trials,
    shardOf(shard).count,
  ]);
}

function missingShards(folders: readonly Folder[]): string[] {
  const sweeps = new Map(folders.map(({ manifest }) => [sweepOf(manifest), manifest]));
  return [...sweeps].flatMap(([sweep, manifest]) => {
    const { count } = shardOf(manifest.settings.shard);
    const given = folders
      .filter((folder) => sweepOf(folder.manifest) === sweep)
      .map((folder) => folder.manifest.settings.shard ?? '1/1');
    const missing = Array.from({ length: count }, (_, i) => `${i + 1}/${count}`).filter(
      (shard) => !given.includes(shard) && !cellsOf(withShard(manifest, shard)).next().done,
    );
    return missing.length > 0 ? `Missing shard ${missing.join(', ')} of ${manifest.settings.models.join(', ')}.` : [];
  });
}

/** Scores folders as one sweep, with each cell once. The cells of a missing shard are errors. Writes nothing. */
export async function joinFolders(dirs: readonly string[], warn: (message: string) => void): Promise<Joined> {
  if (dirs.length === 0) throw new UsageError('Name at least one run folder');
  const folders = dirs.map((dir) => ({ dir, manifest: readManifest(dir) }));
  for (const [i, folder] of folders.entries()) for (const other of folders.slice(i + 1)) checkPoolable(folder, other);

  const manifests = folders.map(({ manifest }) => withShard(manifest, undefined));
  const wholes = new Map(manifests.map((manifest) => [sweepOf(manifest), manifest]));
  const results: Results = new Map();
  const problems = missingShards(folders);
  const owners = new Map<string, string>();
  for (const { dir, manifest } of folders) {
    const twins: string[] = [];
    for (const result of await scoreFolder(dir, manifest, warn)) {
      const key = cellKey(result);
      const owner = owners.get(key);
      if (owner !== undefined) twins.push(owner);
      if (owner !== undefined && results.get(key)?.traceId) continue;
      owners.set(key, dir);
      results.set(key, result);
    }
    const what = manifest.settings.shard ? `shard ${manifest.settings.shard}` : 'cells';
    const others = [...new Set(twins)].join(', ');
    if (others)
      problems.push(
        `Doubled ${what}: ${twins.length} cells of ${dir} are also in ${others}, and count once, from there.`,
      );
  }
  return { manifests, results: inPlannedOrder(wholes.values(), results), problems };
}
