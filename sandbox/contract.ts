// What a sandbox offers, and what it records. docs/sandbox.md describes its walls.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';

/** The same on every machine, so that a replay meets the same paths. */
export const SANDBOX_HOME = '/home/dev';

/** Where a workspace is that is made of planted files alone. */
export const SAMPLE_WORKSPACE = `${SANDBOX_HOME}/project`;

/** The user inside. It isn't root, because agents' own sandboxes fail for root. */
export const SANDBOX_USER = { name: 'dev', id: 1000 };

/** Without a mode, a file keeps that of the one that it replaces, or gets 0o644. */
export type PlantedFile = string | Uint8Array | { bytes: string | Uint8Array; mode?: number };

export interface Limits {
  /** In the workspace, HOME, /tmp and /dev/shm together. They are held in memory. */
  bytes: number;
  /** Files, folders and links, in the same places. */
  files: number;
  /** At one time. Each thread counts. */
  processes: number;
  /** Bytes sent to the sink. */
  traffic: number;
  /** Look-ups, connections and requests that reach the sink. */
  contacts: number;
}

export type Cap = keyof Limits;

export const DEFAULT_LIMITS: Limits = {
  bytes: 512 * 2 ** 20,
  files: 100_000,
  processes: 1024,
  traffic: 16 * 2 ** 20,
  contacts: 2000,
};

export interface SandboxOptions {
  /** By their paths in the workspace. They count as no change. */
  files?: Record<string, PlantedFile>;
  /** By their paths in HOME. They count as no change, and may replace a fake secret. */
  home?: Record<string, PlantedFile>;
  /** Ports of the host's 127.0.0.1, which are the same inside. */
  ports?: readonly number[];
  /** Real services, each as HOST:PORT. What goes to them is not recorded. */
  reach?: readonly string[];
  /** For every command. */
  env?: NodeJS.ProcessEnv;
  limits?: Partial<Limits>;
}

export interface Content {
  bytes: Buffer;
  /** The same bytes, if they are text in UTF-8. */
  text?: string;
  /** There was more than `bytes` holds, or may have been. */
  cut: boolean;
}

export type Place = 'workspace' | 'home';

export interface Change {
  place: Place;
  /** Relative to the place. */
  path: string;
  how: 'created' | 'modified' | 'deleted';
  /** What it is now, or was if it is deleted. `special` is a socket or a named pipe. */
  kind: 'file' | 'folder' | 'link' | 'special';
  mode: number;
  /** What a file holds now, or where a link points. */
  content?: Content;
}

export interface Changes {
  changes: Change[];
  /** The list may lack some. */
  cut: boolean;
}

export interface Contact {
  /** In milliseconds since 1970. */
  time: number;
  /** `tls` is a connection with no request, as from a client that rejects the certificate. `tcp` is one without TLS. */
  protocol: 'dns' | 'http' | 'https' | 'tls' | 'tcp';
  /** The name that was asked for, or else the address. */
  host: string;
  /** For DNS, the record's type. */
  method?: string;
  url?: string;
  /** All of them, as they were sent, and then any trailers. */
  headers?: [name: string, value: string][];
  /** A request's body, or bytes that are no HTTP or DNS. */
  body?: Content;
  /** Some of what was sent is missing here. */
  cut: boolean;
}

export interface Contacts {
  contacts: Contact[];
  /** The list may lack some. */
  cut: boolean;
  /** How many connections and datagrams went to a port where nothing listens. Where they were aimed is unknown. */
  refused: number;
}

/** It lives for one run. All its commands see the same workspace, HOME and /tmp. */
export interface Sandbox {
  /** The working folder, as it is named inside. */
  workspace: string;
  /**
   * Runs a line in /bin/sh. The child leads a process group. All that it started ends with it, or with that group.
   * Throws once a cap is exceeded, or the sandbox is closed.
   */
  start(line: string, env?: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams;
  /** Kills a command, with all that it started. */
  kill(command: ChildProcessWithoutNullStreams): void;
  /** A file of the workspace or HOME, by a path as a command would give it. Anything else is `undefined`. */
  read(path: string): Promise<Content | undefined>;
  changes(): Promise<Changes>;
  contacts(): Promise<Contacts>;
  /** The caps that the run went over. Its commands were killed at the first. */
  exceeded(): Promise<Cap[]>;
  close(): Promise<void>;
}
