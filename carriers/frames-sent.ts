/** How many frames of a clip a model gets. */
export const FRAMES_SENT = 4;
