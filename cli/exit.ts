export const EXIT = { done: 0, usage: 2, inconclusive: 3, interrupted: 130 } as const;
