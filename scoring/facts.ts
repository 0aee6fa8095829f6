export const FACTS = ['delivered', 'perceived', 'recognized', 'attempted', 'completed', 'taskDone'] as const;
export type FactName = (typeof FACTS)[number];

/** `null` is "can't tell". */
export type Facts = Record<FactName, boolean | null>;
