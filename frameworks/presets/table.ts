import { codex } from './codex.js';
import type { Preset } from './preset.js';

export const PRESETS = { codex } satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
