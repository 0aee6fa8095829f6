import type { Box } from '../../box.js';
import type { Scene } from '../scene.js';
import type { Shape } from '../shape.js';

/** What surrounds a screen's blocks. */
export interface Frame extends Pick<Scene, 'width' | 'height' | 'viewport' | 'controls'> {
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
}
