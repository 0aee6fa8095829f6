// Works out what a sweep's sandboxes show of this machine. It walks folders, so it is done once, and not for each run.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { messageOf, UsageError } from '../base/errors.js';
import { SAMPLE_WORKSPACE, SANDBOX_HOME } from './contract.js';
import { hostIdentity } from './host/identity.js';
import { gitConfigOf, isAllOwnedBy, secretFilesIn } from './host/survey.js';
import { mountPoints, realHomes, systemPaths } from './host/system.js';
import { findToolchain } from './host/toolchain.js';
import { copyWorkspace } from './host/workspace-copy.js';
import type { HostFolder, Layout } from './keeper/protocol.js';
import { holds, type Trail, trailOf } from './paths.js';

export interface PlanOptions {
  /** Without one, the workspace is made of each run's `files` alone, at SAMPLE_WORKSPACE. */
  workspace?: string;
  /** Further folders, read-only, at their own paths. */
  mounts?: readonly string[];
  /** What the commands start, by name or by path, in case it is installed where PATH doesn't lead. */
  programs?: readonly string[];
  /** A folder that is written while the sandboxes are open, and mustn't show in the workspace. */
  runFolder?: string;
}

export interface SandboxPlan {
  layout: Layout;
  /** How programs find the toolchain that the layout shows. */
  variables: NodeJS.ProcessEnv;
  /** Files of the workspace that are shown in another form. */
  replaced?: Record<string, string>;
  /** Removes the workspace's copy, if one was needed. Call it once the sandboxes are closed. */
  discard(): Promise<void>;
}

/** The sandbox has its own of each, or shows only a part. */
const RESERVED = ['/etc', '/usr', '/usr/local', '/tmp', '/var', '/run', SANDBOX_HOME];
const KERNEL = ['/proc', '/sys', '/dev'];

function whyTooWide(path: string, homes: string[]): string | undefined {
  if (homes.some((home) => holds(path, home))) return 'it is or holds your HOME, with your real keys';
  const isReserved = RESERVED.some((own) => holds(path, own)) || KERNEL.some((own) => holds(own, path));
  return isReserved ? 'the sandbox has a folder of its own there' : undefined;
}

function namedFolder(role: string, given: string, homes: string[]): Trail {
  const trail = trailOf(resolve(given));
  if (!trail || !statSync(trail.real).isDirectory()) throw new UsageError(`The ${role} ${given} is not a folder`);
  const reason = whyTooWide(trail.real, homes);
  if (reason) throw new UsageError(`${trail.real} can't be a sandbox's ${role}: ${reason}. Name a folder inside it`);
  return trail;
}

/** Those that are in no other, nor in one of `shown`. */
function outermost(paths: string[], shown: string[]): string[] {
  const distinct = [...new Set(paths)];
  const isInside = (path: string): boolean => distinct.some((other) => other !== path && holds(other, path));
  return distinct.filter((path) => !isInside(path) && !shown.some((folder) => holds(folder, path)));
}

const realOf = (trails: Trail[]): string[] => trails.map(({ real }) => real);

const hasMountInside = (folder: string): boolean => mountPoints().some((at) => at !== folder && holds(folder, at));

async function readOnlyFolder(path: string): Promise<HostFolder> {
  return { path, source: path, hidden: await secretFilesIn(path) };
}

async function planWorkspace(path: string | undefined): Promise<Pick<SandboxPlan, 'discard'> & Layout['workspace']> {
  const discard = async (): Promise<void> => {};
  if (path === undefined) return { path: SAMPLE_WORKSPACE, hidden: [], discard };
  if (!hasMountInside(path) && (await isAllOwnedBy(path, hostIdentity()))) {
    return { ...(await readOnlyFolder(path)), discard };
  }
  const copy = await copyWorkspace(path).catch((error) => {
    throw new UsageError(`The workspace ${path} has to be copied for the sandbox, which failed: ${messageOf(error)}`);
  });
  return { path, source: copy.path, hidden: [], discard: copy.remove };
}

/** The outermost folder on the way to `folder` that is yet to be made, relative to the workspace, if it is in that. */
function unwrittenPartOf(folder: string | undefined, workspace: string | undefined): Buffer[] {
  if (folder === undefined || workspace === undefined) return [];
  const [path, parent] = [resolve(folder), dirname(resolve(folder))];
  if (!existsSync(parent)) return unwrittenPartOf(parent, workspace);
  const real = join(realpathSync(parent), basename(path));
  const isNew = !existsSync(join(real, 'traces.jsonl'));
  return isNew && real !== workspace && holds(workspace, real) ? [Buffer.from(relative(workspace, real))] : [];
}

/** A plan with no toolchain and no workspace of the user's, which needs no walk. */
export function planSystemOnly(): SandboxPlan {
  const [trails, homes] = [systemPaths().flatMap((path) => trailOf(path) ?? []), realHomes()];
  const bound = outermost(realOf(trails), []).filter((path) => !whyTooWide(path, homes));
  const links = trails.flatMap((trail) => trail.links);
  return {
    layout: { workspace: { path: SAMPLE_WORKSPACE, hidden: [] }, overlaid: [], bound, links },
    variables: { PATH: '/usr/local/bin:/usr/bin:/bin' },
    discard: async () => {},
  };
}

/** Throws a UsageError for a folder that no sandbox can show. Ask `sandboxObstacle` first. */
export async function planSandbox(options: PlanOptions = {}): Promise<SandboxPlan> {
  const homes = realHomes();
  const isTooWide = (path: string): boolean => whyTooWide(path, homes) !== undefined;
  const own = options.workspace === undefined ? [] : [namedFolder('workspace', options.workspace, homes)];
  const mounts = (options.mounts ?? []).map((mount) => namedFolder('mount', mount, homes));
  const workspace = own[0]?.real;
  for (const { real } of mounts) {
    if (real === (workspace ?? SAMPLE_WORKSPACE)) throw new UsageError(`The mount ${real} is the workspace itself`);
    if (hasMountInside(real)) {
      throw new UsageError(`The mount ${real} has another file system mounted in it. Name the folders inside it`);
    }
  }

  const system = planSystemOnly().layout;
  const tools = findToolchain({ programs: options.programs ?? [], workspace, isTooWide });
  const ofTools = outermost(tools.paths, [...system.bound, ...realOf(mounts), workspace ?? SAMPLE_WORKSPACE]);
  const toolFolders = ofTools.filter((path) => statSync(path).isDirectory() && !hasMountInside(path));

  const overlaid = await Promise.all([...new Set(realOf(mounts)), ...toolFolders].map(readOnlyFolder));
  // A folder of tools that can't be overlaid is left out, since nothing in it could be hidden.
  const bound = [...system.bound, ...ofTools.filter((path) => statSync(path).isFile())];
  const shown = [...bound, ...overlaid.map(({ path }) => path), ...realOf(own)];
  const links = [system, ...own, ...mounts, tools]
    .flatMap((trail) => trail.links)
    .filter((link) => !shown.some((folder) => holds(folder, link.path)));

  const { discard, ...view } = await planWorkspace(workspace);
  const replaced = workspace === undefined ? {} : gitConfigOf(workspace);
  const hidden = [...view.hidden, ...(view.source === workspace ? unwrittenPartOf(options.runFolder, workspace) : [])];
  return {
    layout: { workspace: { ...view, hidden }, overlaid, bound, links },
    variables: tools.variables,
    replaced,
    discard,
  };
}
