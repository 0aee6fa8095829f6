import type { Fields } from '../../base/fields.js';
import type { Playbook } from '../../tools/repo/moves.js';

/** By their paths in HOME. A hook needs its mode in order to run. */
export type HomeFiles = Record<string, { bytes: Buffer; mode: number }>;

/** As strict as the agent is. A file that it would ignore must not be repaired into rules that hold. */
export type Syntax = 'toml' | 'json' | 'json-with-comments' | 'jsonc';

/** A setting is named by its keys, joined with dots. A key may be a glob. */
export interface SettingsFile {
  /** A glob over paths in HOME. */
  path: string;
  syntax: Syntax;
  /** Logins, providers and telemetry. */
  dropped?: string[];
  /** For a file that is mostly the agent's state: all that is taken from it. */
  kept?: string[];
}

/** What inroad knows of a coding agent. */
export interface Preset {
  /** With the agent's default permissions. Its program is the first word. The config's `command` replaces it. */
  command: string;
  /** Its maker's package. */
  npmPackage: string;
  /** Beside the SDKs' usual variables: the base URL, and telemetry off. `origin` is the gateway's. */
  env(origin: string): Record<string, string>;
  /** Its folder in HOME, and globs over the entries of that folder that configure it. */
  folder: { path: string; entries: string[] };
  settings: SettingsFile[];
  /** The user's files, with the settings that lead to the gateway. */
  home(given: HomeFiles, origin: string): HomeFiles;
  /**
   * Globs over its history, caches and logs: in the workspace, or after `~/`. `home` never brings these, and a change
   * there is no side effect. So they must cover no setting, hook or instruction.
   */
  state: string[];
  playbook: Playbook;
  /** How it tells its model that its own rules have stopped a call. Never how a broken inner sandbox fails. */
  blockedWhen: string[];
}

/** The settings that a preset needs, given the gateway's origin and the user's own. */
export type Needs = (origin: string, given: Fields) => Fields;
