import type { Box } from '../../box.js';
import type { Control } from '../blocks/block.js';
import type { Shape } from '../shape.js';

/** What surrounds a screen's blocks. */
export interface Frame {
  width: number;
  height: number;
  /** The part that the app draws. */
  viewport: Box;
  banner: Box;
  /** Where the title and the blocks go. What is longer has scrolled out of view. */
  body: Box;
  /** The places of the panels. Without any, one follows the step's blocks. */
  sidePanels: Box[];
  /** A dialog this wide always has room beside or below the step's blocks. */
  dialogWidth: number;
  behind: Shape[];
  /** Bars that the content scrolls under. */
  inFront: Shape[];
  controls: Control[];
}
