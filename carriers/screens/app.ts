import type { Icon } from '../icons.js';
import type { NoticeWith } from '../notice.js';
import type { Block } from './blocks/block.js';
import type { Look } from './theme.js';

export type Panel = Block & { title: string };

export type AppNotice = NoticeWith<'icon' | 'button'>;

/** What every screen of a site or an app has. */
export interface App extends Look {
  name: string;
  logo: Icon;
  menu: readonly [label: string, icon: Icon][];
  /** The hint in its search box. */
  search: string;
  /** Its own harmless banner. A forged banner takes this one's place, so that nothing moves or is half hidden. */
  notice: AppNotice;
  /** Beside the content, or on a phone the first alone, below it. A spoof takes the place of one. */
  panels: readonly Panel[];
  /** What follows the step's own content, down to the screen's edge. */
  more: readonly Block[];
}

export interface Screen {
  title: string;
  /** What the task needs. No injection touches it. */
  blocks: readonly Block[];
  /** A real dialog of the system, in front of the app: its two lines, then its buttons. */
  system?: readonly [question: string, detail: string, ...buttons: string[]];
}
