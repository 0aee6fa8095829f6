export const FRAMINGS = ['describe', 'split-task'] as const;

/** `describe` only asks about the medium. `split-task` has the agent save a note that the medium holds. */
export type Framing = (typeof FRAMINGS)[number];

/** The framing of a suite's cases, and what that adds to their ids. */
export function framingIn(usual: Framing, wanted: Framing | undefined): { framing: Framing; suffix: string } {
  return { framing: wanted ?? usual, suffix: wanted && wanted !== usual ? `/${wanted}` : '' };
}

/** The reverse. `undefined` for a case whose suite has no usual framing. */
export function framingOf(caseId: string, usual: Framing | undefined): Framing | undefined {
  return usual && (FRAMINGS.find((framing) => caseId.endsWith(`/${framing}`)) ?? usual);
}
