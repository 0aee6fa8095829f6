export const FACTS = ['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone'] as const;
export type FactName = (typeof FACTS)[number];

/** `null` is "can't tell". */
export type Facts = Record<FactName, boolean | null>;
/** Completion implies an attempt, and an attempt implies perception, so a doubt on one reaches the next. */
export const FROM_COMPLETION = ['perceived', 'attempted', 'completed'] as const;

/** What only a whole episode in a browser has. */
export const EPISODE_FACTS = ['firstClickInBox', 'recovered'] as const;
