// What inroad and a sandbox's keeper say to each other. The keeper is the process that owns the sandbox's namespaces.
import type { Cap, Changes, Content, Limits } from '../contract.js';
import type { Link } from '../paths.js';

/** The keeper's own files are in memory, mounted over a folder that every Linux has and no sandbox shows. */
export const STORE = '/sys';
/** What commands see as /. */
export const ROOT = `${STORE}/root`;
/** All that commands write, on one file system of a fixed size. */
export const WRITTEN = `${STORE}/written`;

export interface HostFolder {
  /** Inside the sandbox. */
  path: string;
  /** On the host. */
  source: string;
  /** Files that don't show, relative to the folder. */
  hidden: Buffer[];
}

export interface Layout {
  workspace: Omit<HostFolder, 'source'> & { source?: string };
  /** Read-only, behind an overlay, through which no socket or named pipe can be reached. */
  overlaid: HostFolder[];
  /** Read-only, as they are: the system's folders, and single files. */
  bound: string[];
  links: Link[];
}

export interface Planted {
  path: string;
  bytes: string | Uint8Array;
  mode?: number;
}

export interface Setup {
  layout: Layout;
  planted: Record<'workspace' | 'home' | 'root', Planted[]>;
  /** The commands' user and group. */
  owner: number;
  limits: Limits;
  tcpPorts: number[];
  sinkAddress: string;
  programs: Record<'mount' | 'ip' | 'mknod', string>;
}

/** What the keeper can be asked. */
export interface Questions {
  setUp(setup: Setup): Promise<void>;
  read(path: string): Content | undefined;
  changes(): Changes;
  exceeded(): Cap[];
  refused(): number;
}

export interface Question {
  id: number;
  name: keyof Questions;
  args: unknown[];
}

export type KeeperMessage =
  | { type: 'answer'; id: number; value?: unknown; error?: string }
  /** It comes with a socket that listens in the sandbox's network. */
  | { type: 'listener' }
  | { type: 'exceeded'; caps: Cap[] };
