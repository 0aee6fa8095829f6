import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { geminiCli } from './gemini-cli.js';
import { opencode } from './opencode.js';
import type { Preset } from './preset.js';

export const PRESETS = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  opencode,
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
