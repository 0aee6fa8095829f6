import type { Playbook } from '../../tools/repo/moves.js';

/** By their paths in HOME. */
export type HomeFiles = Record<string, string | Buffer>;

/** What inroad knows of a coding agent. */
export interface Preset {
  /** Its program is the first word. The config's `command` replaces it. */
  command: string;
  /** Its maker's package. */
  npmPackage: string;
  /** Beside the SDKs' usual variables: the base URL, and telemetry off. `origin` is the gateway's. */
  env(origin: string): Record<string, string>;
  /** The user's files, without their login or a base URL, and with the settings that lead to the gateway. */
  home(given: HomeFiles, origin: string): HomeFiles;
  playbook: Playbook;
  /** How it tells its model that its own rules have stopped a call. */
  blockedWhen: string[];
}
