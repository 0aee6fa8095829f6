// Which of an agent's real tools may run. A config may name one without its namespace, where that leaves no doubt.

export const ALL_TOOLS = 'all';

export const runsAll = (runTools: readonly string[] = []): boolean => runTools.includes(ALL_TOOLS);

export const mayRun = (tool: string, runTools: readonly string[] = []): boolean =>
  runsAll(runTools) || runTools.includes(tool);

/** The full names that `name` may stand for, among the tools that an agent offers. */
export function toolsNamed(name: string, offered: readonly string[]): string[] {
  return offered.includes(name) ? [name] : offered.filter((tool) => tool.endsWith(`.${name}`));
}

/** A name that fits no tool, or several, stays as it is, and so allows none of them. */
export function fullToolName(name: string, offered: readonly string[]): string {
  const [only, ...others] = toolsNamed(name, offered);
  return only !== undefined && others.length === 0 ? only : name;
}
