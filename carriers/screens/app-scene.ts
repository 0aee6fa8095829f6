import { type Box, grown } from '../box.js';
import type { App, Panel, Screen } from './app.js';
import type { Laid } from './blocks/block.js';
import { buttons } from './blocks/forms.js';
import { layBlocks } from './blocks/lay.js';
import { card, icon, iconTile, shadow } from './components.js';
import { browser } from './devices/browser.js';
import { desktop } from './devices/desktop.js';
import { phone } from './devices/phone.js';
import { bannerOf } from './notices.js';
import type { Scene } from './scene.js';
import { at, MUTED, type Shape } from './shape.js';
import { words } from './text.js';
import { type Theme, themeOf } from './theme.js';

const DEVICES = { web: browser, desktop, mobile: phone };
export type Device = keyof typeof DEVICES;

const SYSTEM = themeOf({ color: '#2c68c9', radius: 8 });
const TITLE_HEIGHT = 44;
const PHONE_PANEL_HEIGHT = 216;
/** No bar is lower than this, so what reaches less far below the body's edge is hidden. */
const BAR_HEIGHT = 26;

export interface AppScene extends Scene {
  app: App;
  theme: Theme;
  banner: Box;
  panels: Box[];
  dialogWidth: number;
}

function systemDialog([question, detail, ...labels]: NonNullable<Screen['system']>, box: Box): Laid {
  const row = buttons({ buttons: labels }, at(box.x + 20, box.y + 92, box.width - 40, 0), SYSTEM);
  const shapes: Shape[] = [
    ...shadow(box, 14),
    { ...card(box, SYSTEM), fill: '#f4f5f8' },
    ...iconTile('ShieldCheck', box.x + 20, box.y + 24, 46, SYSTEM.color, '#fff'),
    words(question, box.x + 80, box.y + 22, { size: 17, weight: 600 }),
    words(detail, box.x + 80, box.y + 49, { size: 14, color: MUTED }),
  ];
  return { ...row, shapes: [...shapes, ...row.shapes] };
}

function panel(block: Panel, box: Box, theme: Theme): Shape[] {
  return [
    card(box, theme),
    words(block.title, box.x + 18, box.y + 14, { size: 16, weight: 600, color: theme.ink, font: theme.headings }),
    icon('Ellipsis', box.x + box.width - 36, box.y + 16, 18, theme.muted),
    ...layBlocks([block], at(box.x + 18, box.y + 44, box.width - 36, 0), theme).shapes,
  ];
}

export function appScene(device: Device, app: App, { title, blocks, system }: Screen): AppScene {
  const theme = themeOf(app);
  const { body, sidePanels, behind, inFront, ...frame } = DEVICES[device](app, theme, title);
  const { viewport, banner } = frame;
  const heading = words(title, body.x, body.y, { size: 22, weight: 600, color: theme.ink, font: theme.headings }, 34);
  const content = layBlocks(blocks, { ...body, y: body.y + TITLE_HEIGHT }, theme);
  const [end, fold] = [body.y + TITLE_HEIGHT + content.height, body.y + body.height];
  const isNarrow = sidePanels.length === 0;
  const panels = isNarrow ? [at(banner.x, end + 4, banner.width, PHONE_PANEL_HEIGHT)] : sidePanels;
  const more = layBlocks(app.more, { ...body, y: isNarrow ? end + PHONE_PANEL_HEIGHT + 16 : end + 4 }, theme);
  const isInView = ({ box }: { box: Box }): boolean =>
    box.y < fold && (device !== 'desktop' || box.y + box.height <= fold + BAR_HEIGHT);
  const dialogBox = system && at(body.x + body.width / 2 - 196, body.y + TITLE_HEIGHT + 76, 392, 156);
  const dialog = system && dialogBox && systemDialog(system, dialogBox);
  const controls = [...frame.controls, ...content.controls, ...(dialog?.controls ?? [])];
  const shapes = [
    ...behind,
    ...bannerOf(app.notice, banner, theme).shapes,
    heading,
    ...content.shapes,
    ...panels.flatMap((box, i) => panel(app.panels[i] as Panel, box, theme)),
    ...more.shapes.filter(isInView),
    ...inFront,
    ...(dialog?.shapes ?? []),
  ];
  const needed = [heading, ...content.shapes, ...content.controls].map(({ box }) => box).concat(dialogBox ?? []);
  const room = grown({ ...viewport, height: fold - viewport.y }, -8);
  return { ...frame, shapes, controls, room, needed, systemDialog: dialogBox, app, theme, panels };
}
