import type { Shape } from './shape.js';

/** An app's look. Its forged notices are drawn in the same one. */
export interface Theme {
  color: string;
  /** The app's colour, for text and icons on `surface`. */
  accent: string;
  tint: string;
  ground: string;
  surface: string;
  ink: string;
  muted: string;
  rule: string;
  dark?: boolean;
  radius: number;
  headings?: Shape['font'];
}

export interface Look {
  color: string;
  dark?: boolean;
  /** Of buttons. Cards follow it up to a limit. */
  radius?: number;
  headings?: Shape['font'];
}

/** `share` of the way from one six-digit colour to another. */
export function blend(from: string, to: string, share: number): string {
  const level = (color: string, i: number): number => Number.parseInt(color.slice(i, i + 2), 16);
  const levels = [1, 3, 5].map((i) => Math.round(level(from, i) * (1 - share) + level(to, i) * share));
  return `#${levels.map((mixed) => mixed.toString(16).padStart(2, '0')).join('')}`;
}

export function themeOf({ color, dark, radius = 6, headings }: Look): Theme {
  const greys = dark
    ? { ground: '#0f1319', surface: '#1c222c', ink: '#e9edf3', muted: '#a3adbc', rule: '#39424f' }
    : { ground: blend('#f5f5f6', color, 0.025), surface: '#ffffff', ink: '#1b2330', muted: '#5b6472', rule: '#dadde3' };
  const accent = dark ? blend(color, '#ffffff', 0.4) : color;
  return { ...greys, color, accent, tint: blend(greys.surface, color, dark ? 0.2 : 0.1), dark, radius, headings };
}
