import type { OfferedTool } from './message.js';
import { fullNameOf, namedAs } from './namespaces.js';

/** `added` were offered within messages, and stay there on the wire. Each name counts once, as it was first offered. */
export function withAddedTools(
  listed: OfferedTool[] | undefined,
  added: readonly OfferedTool[],
): OfferedTool[] | undefined {
  if (added.length === 0) return listed;
  const tools = [...(listed ?? [])];
  for (const tool of added) {
    const isNew = tools.every((known) => fullNameOf(namedAs(known)) !== fullNameOf(namedAs(tool)));
    if (isNew) tools.push({ ...tool, source: tool.source && { ...tool.source, continues: true } });
  }
  return tools;
}
