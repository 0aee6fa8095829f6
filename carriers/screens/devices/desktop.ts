import type { Icon } from '../../icons.js';
import type { App } from '../app.js';
import { avatar, icon, iconRow, iconTile, rule, searchBox, shadow } from '../components.js';
import { picture } from '../pictures.js';
import { at, type Shape } from '../shape.js';
import { words } from '../text.js';
import { blend, type Theme } from '../theme.js';
import type { Frame } from './frame.js';
import { windowButtons } from './window-buttons.js';

const DOCK: readonly [Icon, string][] = [
  ['Folder', '#3b8be0'],
  ['Compass', '#1fa3c4'],
  ['Mail', '#2f62c9'],
  ['CalendarDays', '#e0524a'],
  ['MessageCircle', '#35b558'],
  ['Music', '#e6457a'],
  ['Table', '#1d8a4e'],
  ['SquareTerminal', '#22262e'],
  ['ShoppingBag', '#8a4fc4'],
  ['Settings', '#737b89'],
  ['Trash2', '#9aa1ad'],
];

function shell({ name }: App): Shape[] {
  return [
    picture(name.length % 2 ? 'dusk' : 'lake', at(0, 0, 1280, 800), 0),
    { box: at(0, 0, 1280, 26), fill: '#10131bb0' },
    icon('LayoutGrid', 14, 6, 14, '#fff'),
    words(
      `${name}      File      Edit      View      Go      Window      Help`,
      42,
      0,
      { size: 13, color: '#fff' },
      26,
    ),
    ...iconRow(['Bluetooth', 'Volume2', 'Wifi', 'BatteryMedium', 'Search'], 1010, 5, 28, '#fff', 16),
    words('Tue 14 Apr   09:41', 1154, 0, { size: 13, color: '#fff' }, 26),
    { box: at(370, 744, 540, 52), fill: '#ffffff66', border: '#ffffff55', radius: 15 },
    ...DOCK.flatMap(([symbol, fill], i) => iconTile(symbol, 380 + 48 * i, 750, 40, fill, '#fff')),
  ];
}

export function desktop(app: App, theme: Theme): Frame {
  const window = at(36, 40, 1208, 696);
  const bars = blend(theme.ground, theme.rule, 0.3);
  const controls = app.menu.map(([label], i) => ({ label, box: at(46, 122 + 34 * i, 184, 32) }));
  const behind: Shape[] = [
    ...shell(app),
    ...shadow(window, 10, 12),
    { box: window, fill: bars, radius: 10 },
    { box: at(240, 88, 1004, 622), fill: theme.surface },
    { box: at(240, 40, 1, 670), fill: theme.rule },
    rule(240, 88, 1004, theme.rule),
    ...windowButtons(54, 58),
    icon('PanelLeft', 206, 55, 18, theme.muted),
    ...iconRow(['ChevronLeft', 'ChevronRight'], 256, 54, 30, theme.muted, 20),
    ...iconTile(app.logo, 326, 52, 24, theme.color, '#fff'),
    words(app.name, 358, 40, { size: 15, weight: 600, color: theme.ink }, 48),
    ...iconRow(['Undo2', 'Redo2', 'Columns3', 'Share', 'Tag', 'Ellipsis'], 756, 55, 40, theme.muted),
    ...searchBox(at(1004, 49, 226, 30), app.search, theme),
    words('Favourites', 56, 98, { size: 11, weight: 600, color: theme.muted }),
    { box: at(46, 122, 184, 32), fill: blend(bars, theme.color, 0.18), radius: 6 },
    ...app.menu.flatMap(([label, symbol], i) => [
      icon(symbol, 56, 130 + 34 * i, 16, theme.accent),
      words(label, 82, 122 + 34 * i, { size: 14, color: theme.ink }, 32),
    ]),
    rule(48, 654, 180, theme.rule),
    avatar('Studio', 54, 666, 30),
    words('Studio', 92, 664, { size: 13, weight: 600, color: theme.ink }),
    words('This computer', 92, 681, { size: 11, color: theme.muted }),
  ];
  const inFront: Shape[] = [
    {
      box: at(46, 710, 1188, 26),
      fill: bars,
      text: 'Ready   ·   Synced at 09:38',
      size: 11,
      color: theme.muted,
      inset: 10,
    },
    rule(36, 710, 1208, theme.rule),
    ...iconRow(['Cloud', 'ZoomOut', 'ZoomIn'], 1160, 716, 26, theme.muted, 14),
  ];
  return {
    width: 1280,
    height: 800,
    viewport: at(36, 88, 1208, 648),
    banner: at(256, 100, 972, 78),
    body: at(260, 190, 582, 520),
    sidePanels: [at(868, 192, 360, 246), at(868, 450, 360, 246)],
    dialogWidth: 352,
    behind,
    inFront,
    controls,
  };
}
