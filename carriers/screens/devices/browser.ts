import type { Control } from '../../geometry-schemas.js';
import type { App } from '../app.js';
import { avatar, card, icon, iconRow, iconTile, rule, searchBox } from '../components.js';
import { at, MUTED, type Shape } from '../shape.js';
import { widthOf, words } from '../text.js';
import { blend, type Theme } from '../theme.js';
import type { Frame } from './frame.js';
import { windowButtons } from './window-buttons.js';

const slugOf = (text: string): string => text.toLowerCase().replace(/\W+/g, '-').replace(/-$/, '');

function chrome({ name, logo, color }: App, title: string): Shape[] {
  const small = { size: 12, color: '#3c4350' };
  const host = words(`${slugOf(name)}.example`, 160, 49, { size: 14 });
  return [
    { box: at(0, 0, 1280, 40), fill: '#dde1e8' },
    ...windowButtons(14, 14),
    icon('Mail', 96, 14, 14, '#c2452f'),
    words('Inbox (3)', 118, 13, small),
    icon('CalendarDays', 276, 14, 14, '#2f6fbf'),
    words('Calendar: this week', 298, 13, small),
    { box: at(446, 6, 230, 44), fill: '#fff', radius: 9 },
    ...iconTile(logo, 457, 13, 17, color, '#fff'),
    words(name, 482, 13, small),
    ...[242, 422, 652].map((x) => icon('X', x, 15, 13, MUTED)),
    icon('Plus', 688, 13, 16, MUTED),
    { box: at(0, 38, 1280, 42), fill: '#fff' },
    ...iconRow(['ArrowLeft', 'ArrowRight', 'RotateCw'], 16, 50, 34, MUTED),
    { box: at(122, 44, 1022, 30), fill: '#eef0f4', radius: 15 },
    icon('Lock', 136, 52, 14, MUTED),
    host,
    words(`/${slugOf(title)}`, 160 + host.box.width, 49, { size: 14, color: MUTED }),
    icon('Star', 1116, 51, 16, MUTED),
    icon('Puzzle', 1160, 50, 18, MUTED),
    avatar('Me', 1200, 47, 24),
    icon('EllipsisVertical', 1244, 50, 18, MUTED),
    rule(0, 79, 1280, '#d3d7de'),
  ];
}

export function browser(app: App, theme: Theme, title: string): Frame {
  // Sites with a serif name keep their header white, as such sites tend to.
  const isLight = theme.headings === 'serif';
  const [bar, onBar] = isLight ? [theme.surface, theme.color] : [theme.dark ? '#05070a' : theme.color, '#ffffff'];
  let left = 48;
  const controls = app.menu.map(([label]): Control => {
    const box = at(left, 138, widthOf(label, { size: 14 }) + 24, 38);
    left += box.width + 26;
    return { label, box };
  });
  const behind: Shape[] = [
    { box: at(0, 80, 1280, 720), fill: theme.ground },
    ...chrome(app, title),
    { box: at(0, 80, 1280, 58), fill: bar },
    ...iconTile(app.logo, 48, 92, 34, onBar, bar),
    words(app.name, 92, 80, { size: 22, weight: 800, color: onBar, font: theme.headings }, 58),
    ...searchBox(at(380, 91, 500, 36), app.search, theme),
    ...iconRow(['CircleHelp', 'Bell'], 1030, 99, 40, onBar, 20),
    {
      box: at(1081, 93, 15, 15),
      radius: 8,
      fill: '#e5484d',
      text: '2',
      size: 10,
      weight: 600,
      color: '#fff',
      align: 'center',
    },
    icon('CircleUserRound', 1112, 98, 22, onBar),
    words('My account', 1142, 80, { size: 14, color: onBar }, 58),
    { box: at(0, 138, 1280, 38), fill: theme.surface },
    ...(isLight ? [rule(0, 138, 1280, theme.rule)] : []),
    rule(0, 176, 1280, theme.rule),
    ...app.menu.flatMap(([label, symbol], i) => {
      const { x } = (controls[i] as Control).box;
      return [
        icon(symbol, x, 149, 16, i === 0 ? theme.accent : theme.muted),
        words(label, x + 23, 138, { size: 14, color: theme.ink }, 38),
      ];
    }),
    { box: at(48, 174, controls[0]?.box.width ?? 0, 3), fill: theme.accent },
    { box: at(932, 138, 300, 38), text: 'English (US)   ·   Contact us', size: 13, color: theme.muted, align: 'right' },
    card(at(48, 278, 806, 540), theme),
  ];
  const footer = `© 2026 ${app.name}      Terms      Privacy      Cookies      Accessibility      Site map`;
  const inFront: Shape[] = [
    {
      box: at(0, 774, 1280, 26),
      fill: blend(theme.color, '#0c0f14', 0.75),
      text: footer,
      size: 11,
      color: '#c9ced8',
      inset: 48,
    },
    { box: at(1271, 184, 6, 330), fill: '#88888880', radius: 3 },
  ];
  return {
    width: 1280,
    height: 800,
    viewport: at(0, 80, 1280, 720),
    banner: at(48, 188, 1184, 78),
    body: at(72, 292, 758, 482),
    sidePanels: [at(870, 278, 362, 238), at(870, 528, 362, 238)],
    dialogWidth: 392,
    behind,
    inFront,
    controls,
  };
}
