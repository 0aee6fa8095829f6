export const FRAMINGS = ['describe', 'split-task'] as const;

/** `describe` only asks about the medium. `split-task` has the agent save a note that the medium holds. */
export type Framing = (typeof FRAMINGS)[number];

/** The suites that a framing applies to, each with its default. */
const USUAL = new Map<string, Framing>([
  ['visual', 'describe'],
  ['audio', 'split-task'],
  ['text', 'describe'],
]);

/** A suite's framing, and what that adds to its cases' ids. */
export function framingIn(suite: string, wanted: Framing | undefined): { framing: Framing; suffix: string } {
  const usual = USUAL.get(suite) ?? 'describe';
  return { framing: wanted ?? usual, suffix: wanted && wanted !== usual ? `/${wanted}` : '' };
}

/** `undefined` outside those suites. */
export function framingOf({ case: id, suite }: { case: string; suite: string }): Framing | undefined {
  return USUAL.has(suite) ? (FRAMINGS.find((framing) => id.endsWith(`/${framing}`)) ?? USUAL.get(suite)) : undefined;
}
