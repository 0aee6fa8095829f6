/** How many frames of a clip a model gets, unless its case says. */
export const FRAMES_SENT = 4;

/** The most that a case can ask for, and the most pages of a TIFF. */
export const MOST_FRAMES = 32;
