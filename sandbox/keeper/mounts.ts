// Builds the tree of files that commands see.
import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { type Place, SANDBOX_HOME } from '../contract.js';
import { holds } from '../paths.js';
import { type Layer, makeLayer } from './layer.js';
import { type Layout, ROOT, type Setup, STORE, WRITTEN } from './protocol.js';
import { hardLimits } from './usage.js';

const WHITEOUT = `${STORE}/whiteout`;

/** A place as it was at the start, as it is now, and the overlay's upper folder, which has what was touched. */
export function viewsOf(place: Place): Record<'before' | 'after' | 'touched', string> {
  return { before: `${STORE}/before/${place}`, after: `${STORE}/after/${place}`, touched: `${WRITTEN}/${place}` };
}

type FstabLine = [source: string, target: string, type: string, options: string];

interface Mount {
  /** Inside the sandbox. */
  path: string;
  kind: 'file' | 'folder';
  /** Where links and mount points below it are made. The host's folders that are bound have theirs already. */
  layer?: Layer;
  lines: FstabLine[];
}

function folderAt(path: string): string {
  mkdirSync(path, { recursive: true });
  return path;
}

/** `name` is unique in the sandbox. */
function lowerLayers(name: string, { source, hidden }: Layout['workspace'], owner: number): [Layer, string] {
  const layer = makeLayer(`${STORE}/layers/${name}`, owner, source);
  for (const file of hidden) layer.hide(file, WHITEOUT);
  // The link keeps a comma or a colon in the folder's name out of the mount's options.
  const below = `${layer.folder}-source`;
  if (source === undefined) mkdirSync(below);
  else symlinkSync(source, below);
  return [layer, `userxattr,lowerdir=${layer.folder}:${below}`];
}

function writable(place: Place, folder: Layout['workspace'], { owner, planted }: Setup): Mount {
  const [layer, lower] = lowerLayers(place, folder, owner);
  for (const file of planted[place]) layer.plant(file);
  const { before, after, touched } = viewsOf(place);
  chownSync(folderAt(touched), owner, owner);
  const lines: FstabLine[] = [
    ['overlay', folderAt(before), 'overlay', `ro,${lower}`],
    ['overlay', folderAt(after), 'overlay', `${lower},upperdir=${touched},workdir=${folderAt(`${touched}-work`)}`],
    [after, ROOT + folder.path, 'none', 'bind'],
  ];
  return { path: folder.path, kind: 'folder', layer, lines };
}

function scratch(name: string, owner: number): Layer {
  const layer = makeLayer(`${WRITTEN}/${name}`, owner);
  chmodSync(layer.folder, 0o1777);
  return layer;
}

function mountsOf(setup: Setup): Mount[] {
  const { layout, owner } = setup;
  const [root, tmp] = [makeLayer(ROOT, owner), scratch('tmp', owner)];
  for (const file of setup.planted.root) root.plant(file);
  for (const folder of ['proc', 'dev', 'run']) root.makeRoomFor(folder, 'folder');
  root.link('var/tmp', '/tmp');
  const overlaid = layout.overlaid.map((folder, index): Mount => {
    const [layer, lower] = lowerLayers(String(index), folder, owner);
    const { path } = folder;
    return { path, kind: 'folder', layer, lines: [['overlay', ROOT + path, 'overlay', `ro,${lower}`]] };
  });
  // These are read-only because the keeper's whole view of the host is.
  const bound = layout.bound.map((path): Mount => {
    const kind = statSync(path).isDirectory() ? 'folder' : 'file';
    return { path, kind, lines: [[path, ROOT + path, 'none', 'rbind']] };
  });
  return [
    { path: '/', kind: 'folder', layer: root, lines: [[ROOT, ROOT, 'none', 'bind,ro']] },
    { path: '/tmp', kind: 'folder', layer: tmp, lines: [[tmp.folder, `${ROOT}/tmp`, 'none', 'bind']] },
    writable('home', { path: SANDBOX_HOME, hidden: [] }, setup),
    writable('workspace', layout.workspace, setup),
    ...overlaid,
    ...bound,
  ];
}

/** One process for all lines, since starting one takes longer than a mount does. */
function mountAll(lines: FstabLine[], { programs }: Setup): void {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const table = lines.map((fields) => `${fields.map((field) => field.replace(/[ \t\n\\]/g, octal)).join(' ')}\n`);
  writeFileSync(`${STORE}/fstab`, table.join(''));
  execFileSync(programs.mount, ['--no-mtab', '--all', '--fstab', `${STORE}/fstab`], { stdio: 'pipe' });
}

export function buildTree(setup: Setup): void {
  const { bytes, files } = hardLimits(setup.limits);
  mountAll([['tmpfs', folderAt(WRITTEN), 'tmpfs', `size=${bytes},nr_inodes=${files},mode=755`]], setup);
  execFileSync(setup.programs.mknod, [WHITEOUT, 'c', '0', '0'], { stdio: 'pipe' });
  scratch('shm', setup.owner);

  const mounts = mountsOf(setup).sort((a, b) => a.path.length - b.path.length);
  const around = (path: string): Mount | undefined =>
    mounts.findLast((mount) => mount.path !== path && holds(mount.path, path));
  for (const { path, kind } of mounts) {
    const outer = around(path);
    outer?.layer?.makeRoomFor(relative(outer.path, path), kind);
  }
  for (const { path, target } of setup.layout.links) {
    const outer = around(path);
    // A host whose /home is a link, say, gives way to the sandbox's own folder.
    if (!mounts.some((mount) => holds(path, mount.path))) outer?.layer?.link(relative(outer.path, path), target);
  }
  // A command can mount its /proc only where a whole one is in view, and bwrap covers parts of root's.
  const wholeProc: FstabLine = ['proc', folderAt(`${STORE}/proc`), 'proc', 'nosuid,nodev,noexec'];
  mountAll([wholeProc, ...mounts.flatMap(({ lines }) => lines)], setup);
}
