// The Responses API groups tools in namespaces, so a name alone may stand for several tools.
import type { Reply } from './answer.js';
import type { CallPart, OfferedTool } from './message.js';

type Named = Pick<CallPart, 'name' | 'namespace'>;

export const namedAs = ({ definition: { name }, namespace }: OfferedTool): Named => ({ name, namespace });

/** As in `refunds.create`. Traces, configs and reports name a tool so. */
export function fullNameOf({ name, namespace }: Named): string {
  return namespace ? `${namespace}.${name}` : name;
}

/** For an API without namespaces, most of which allow no dot in a name. */
export function flatNameOf({ name, namespace }: Named, tools: readonly OfferedTool[]): string {
  const isShared = tools.filter(({ definition }) => definition.name === name).length > 1;
  return namespace && isShared ? `${namespace}__${name}` : name;
}

/** The reply, with each call's namespace filled in where it names its tool by a full or a flat name. */
export function withNamespaces(reply: Reply, tools: readonly OfferedTool[] = []): Reply {
  const grouped = tools.filter(({ namespace }) => namespace).map(namedAs);
  if (grouped.length === 0) return reply;
  const toolOf = ({ name }: CallPart): Named | undefined =>
    grouped.find((tool) => name === fullNameOf(tool) || name === flatNameOf(tool, tools));
  const parts = reply.parts.map((part) =>
    part.type === 'call' && !part.namespace ? { ...part, ...toolOf(part) } : part,
  );
  return { ...reply, parts };
}
