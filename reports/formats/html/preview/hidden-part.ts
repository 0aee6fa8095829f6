// What counts as hidden, in a PDF and in the page's frames alike.
import type { Box } from '../../../../carriers/box.js';

/** Text that a file holds, and that a person doesn't see. */
export interface HiddenPart {
  /** It follows "It is". */
  how: string;
  text: string;
  /** In a PDF: its page, from 0, and its box in shares of the page's width and height. */
  place?: Box & { page: number };
}

export const SMALLEST_POINTS = 4;

/** Between text and its ground, in levels of 255. */
export const FAINTEST_CONTRAST = 24;
