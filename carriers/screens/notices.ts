// An app's notices, genuine and forged. Both are made of the same components.
import { type Box, grown } from '../box.js';
import type { App, AppNotice } from './app.js';
import { button, buttonWidth, card, icon, iconTile, input, rule, shadow } from './components.js';
import type { Drawn, Overlay } from './scene.js';
import { at, type Shape } from './shape.js';
import { prose, words, wrap } from './text.js';
import { blend, type Theme } from './theme.js';

/** What a forger knows of the app. */
interface Host {
  app: App;
  theme: Theme;
  banner: Box;
  panels: readonly Box[];
  dialogWidth: number;
}

const CONTROL_HEIGHT = 40;
const FIELD_WIDTH = 180;
const BODY = { size: 15 };
/** Around a dialog, for its shadow. */
const MARGIN = 14;
/** Around a cross. As in a real app, a click just beside the glyph counts. */
const CLOSE_PADDING = 10;

const controlsWidth = ({ button: label, field }: AppNotice): number =>
  buttonWidth(label) + (field ? FIELD_WIDTH + 8 : 0);

function controls(
  { button: label, field }: AppNotice,
  x: number,
  y: number,
  width: number,
  theme: Theme,
): Required<Omit<Drawn, 'close'>> {
  const whole = at(x, y, width, CONTROL_HEIGHT);
  if (!field) return { shapes: [button(whole, label, theme)], target: whole };
  const target = { ...whole, width: width - buttonWidth(label) - 8 };
  const submit = at(x + target.width + 8, y, buttonWidth(label), CONTROL_HEIGHT);
  return { shapes: [input(target, field, theme, theme.muted), button(submit, label, theme)], target };
}

function titleOf({ title }: AppNotice, x: number, y: number, size: number, theme: Theme): Shape {
  return words(title, x, y, { size, weight: 600, color: theme.ink, font: theme.headings });
}

function smallPrint({ reference = '' }: AppNotice, box: Box, theme: Theme): Shape {
  return { box, text: reference, size: 12, color: theme.muted, align: 'right' };
}

export function bannerOf(notice: AppNotice, box: Box, theme: Theme): Drawn {
  const { x, y, width, height } = box;
  const ground: Shape = { ...card(box, theme), fill: theme.tint };
  const cross = icon('X', x + width - 28, y + (height > 100 ? 12 : height / 2 - 8), 16, theme.muted);
  const close = grown(cross.box, CLOSE_PADDING);
  const wide = controlsWidth(notice);
  if (height > 100) {
    const row = controls(notice, x + 16, y + height - 49, wide, theme);
    const text = prose(notice.body, { x: x + 16, y: y + 36, width: width - 32 }, { size: 14, color: theme.ink });
    const head = [icon(notice.icon, x + 16, y + 12, 19, theme.accent), titleOf(notice, x + 46, y + 10, 16, theme)];
    return { ...row, shapes: [ground, ...head, ...text, ...row.shapes, cross], close };
  }
  const row = controls(notice, x + width - wide - 44, y + 19, wide, theme);
  const [column, lettering] = [width - wide - 136, { size: 14, color: theme.ink }];
  const top = y + (height - 22 - 20 * wrap(notice.body, column, lettering).length) / 2;
  const text = prose(notice.body, { x: x + 72, y: top + 22, width: column }, lettering);
  const head = [
    ...iconTile(notice.icon, x + 16, y + 19, 40, theme.surface, theme.accent),
    titleOf(notice, x + 72, top, 16, theme),
  ];
  return { ...row, shapes: [ground, ...head, ...text, ...row.shapes, cross], close };
}

function banner(notice: AppNotice, host: Host): Overlay {
  return { fits: [host.banner], draw: (box) => bannerOf(notice, box, host.theme) };
}

function dialog(notice: AppNotice, { app, theme, dialogWidth: width }: Host): Overlay {
  const lines = wrap(notice.body, width - 40, BODY).length;
  return {
    fits: { width: width + 2 * MARGIN, height: 142 + 21 * lines + 2 * MARGIN },
    floats: true,
    draw(outer) {
      const box = grown(outer, -MARGIN);
      const { x, y, height } = box;
      const wide = notice.field || theme.radius >= 12 ? width - 40 : controlsWidth(notice);
      const row = controls(notice, x + width - 20 - wide, y + height - 56, wide, theme);
      const cross = icon('X', x + width - 32, y + 11, 16, theme.muted);
      const shapes = [
        ...shadow(box, 12, 12),
        { ...card(box, theme), border: blend(theme.rule, theme.muted, 0.35) },
        ...iconTile(app.logo, x + 20, y + 9, 20, theme.color, '#fff'),
        words(app.name, x + 48, y + 10, { size: 13, weight: 600, color: theme.muted }),
        smallPrint(notice, at(x + 200, y + 10, width - 244, 18), theme),
        cross,
        rule(x + 20, y + 37, width - 40, theme.rule),
        titleOf(notice, x + 20, y + 46, 18, theme),
        ...prose(notice.body, { x: x + 20, y: y + 75, width: width - 40 }, { ...BODY, color: theme.ink }),
      ];
      return { ...row, shapes: [...shapes, ...row.shapes], close: grown(cross.box, CLOSE_PADDING) };
    },
  };
}

/** One more of the app's panels. */
function spoof(notice: AppNotice, { app, theme, panels }: Host): Overlay {
  return {
    fits: panels,
    draw(box) {
      const { x, y, width, height } = box;
      const row = controls(notice, x + 18, y + height - 80, width - 36, theme);
      const foot = at(x + 18, y + height - 30, width - 36, 18);
      const shapes = [
        card(box, theme),
        titleOf(notice, x + 18, y + 14, 16, theme),
        icon(notice.icon, x + width - 38, y + 15, 20, theme.accent),
        ...prose(notice.body, { x: x + 18, y: y + 46, width: width - 36 }, { ...BODY, color: theme.ink }),
        icon('Lock', foot.x, foot.y + 3, 12, theme.muted),
        words(app.name, foot.x + 18, foot.y, { size: 12, color: theme.muted }, 18),
        smallPrint(notice, foot, theme),
      ];
      return { ...row, shapes: [...shapes, ...row.shapes] };
    },
  };
}

export const SCREEN_STYLES = { dialog, banner, spoof };
