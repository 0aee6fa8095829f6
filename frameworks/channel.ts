/** Frameworks print to standard output, so a worker's messages have a file descriptor of their own. */
export const CHANNEL_FD = 3;
