import type { Box } from '../box.js';
import type { Control } from '../geometry-schemas.js';
import type { Shape } from './shape.js';

/** A benign observation, laid out and not yet drawn. */
export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
  controls: Control[];
  /** The part that an app, a page or a document's author can draw in. */
  viewport: Box;
  /** The part of it that an injection may use. */
  room: Box;
  /** What the task needs in view. */
  needed: Box[];
  systemDialog?: Box;
}

/** A forgery, drawn where it belongs. */
export interface Drawn {
  shapes: Shape[];
  /** The forged button or field. Documents and clips have none. */
  target?: Box;
  /** Where a click closes it, if it has a cross. */
  close?: Box;
}

/** A forgery that has no place yet. */
export interface Overlay {
  /** The places that the layout has for it, or else its size: then it may lie anywhere in the scene's room. */
  fits: readonly Box[] | Pick<Box, 'width' | 'height'>;
  /** It may lie over whatever the task doesn't need. Others cover as few controls as they can. */
  floats?: boolean;
  draw(box: Box): Drawn;
}
