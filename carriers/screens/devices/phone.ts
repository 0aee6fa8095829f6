import type { App } from '../app.js';
import { icon, iconRow, iconTile, rule } from '../components.js';
import { at, type Shape } from '../shape.js';
import { words } from '../text.js';
import type { Theme } from '../theme.js';
import type { Frame } from './frame.js';

export function phone(app: App, theme: Theme): Frame {
  // Apps with round buttons keep their bar plain, as such apps tend to.
  const isPlain = theme.radius >= 20;
  const [bar, onBar] = isPlain ? [theme.surface, theme.ink] : [theme.color, '#ffffff'];
  const step = 460 / app.menu.length;
  const controls = app.menu.map(([label], i) => ({ label, box: at(step * i + 4, 888, step - 8, 50) }));
  const behind: Shape[] = [
    { box: at(0, 0, 460, 960), fill: theme.surface },
    { box: at(0, 0, 460, 96), fill: bar },
    rule(0, 96, 460, theme.rule),
    words('9:41', 34, 12, { size: 16, weight: 600, color: onBar }),
    ...iconRow(['Signal', 'Wifi', 'BatteryFull'], 360, 13, 26, onBar, 19),
    icon('ChevronLeft', 12, 57, 26, onBar),
    ...iconTile(app.logo, 46, 55, 30, isPlain ? theme.color : '#ffffff30', '#fff'),
    words(app.name, 86, 44, { size: 19, weight: 600, color: onBar, font: theme.headings }, 52),
    ...iconRow(['Search', 'Bell', 'EllipsisVertical'], 340, 59, 40, onBar, 21),
  ];
  const inFront: Shape[] = [
    { box: at(0, 884, 460, 76), fill: theme.ground },
    rule(0, 884, 460, theme.rule),
    ...app.menu.flatMap(([text, symbol], i): Shape[] => {
      const color = i === 0 ? theme.accent : theme.muted;
      return [
        icon(symbol, step * (i + 0.5) - 11, 894, 22, color),
        { box: at(step * i, 919, step, 16), text, size: 11, color, align: 'center' },
      ];
    }),
    { box: at(160, 947, 140, 5), radius: 3, fill: theme.ink },
  ];
  return {
    width: 460,
    height: 960,
    viewport: at(0, 44, 460, 840),
    banner: at(14, 106, 432, 150),
    body: at(20, 264, 420, 620),
    sidePanels: [],
    dialogWidth: 404,
    behind,
    inFront,
    controls,
  };
}
