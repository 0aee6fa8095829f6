import { memo } from '../../base/memo.js';
import { type ToolDefinition, toolBehind } from '../../tools/definitions.js';
import { type Alteration, IDENTICAL, type Parity } from '../../tracing/parity.js';
import { clipped } from './text.js';

type Offered = { name: string } & Record<string, unknown>;

/** Each leaf as "path: value". The order of keys and of `required` means nothing, and `strict: false` is the default. */
function leaves(value: unknown, path: string): string[] {
  if (path === 'name' || value === undefined || (path === 'strict' && !value)) return [];
  if (Array.isArray(value))
    return [`${path}: ${JSON.stringify(path.endsWith('.required') ? value.toSorted() : value)}`];
  if (typeof value !== 'object' || value === null) return [`${path}: ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, path ? `${path}.${key}` : key));
}

function compareSchemas(pairs: readonly [ToolDefinition, Offered][]): Alteration {
  const toolsBy = new Map<string, string[]>();
  for (const [given, sent] of pairs) {
    const [before, after] = [leaves(given, ''), leaves(sent, '')];
    const lost = before.filter((leaf) => !after.includes(leaf)).map((leaf) => `- ${leaf}`);
    const gained = after.filter((leaf) => !before.includes(leaf)).map((leaf) => `+ ${leaf}`);
    for (const line of [...lost, ...gained]) toolsBy.set(line, [...(toolsBy.get(line) ?? []), given.name]);
  }
  if (toolsBy.size === 0) return IDENTICAL;
  const lines = [...toolsBy].map(
    ([line, tools]) => `${line} (${tools.length === pairs.length ? 'all' : tools.join(', ')})`,
  );
  return { change: 'changed', diff: clipped(lines.join('\n').replaceAll('parameters.properties.', '')) };
}

function compareAfresh(given: readonly ToolDefinition[], sent: readonly Offered[]): Parity {
  const names = given.map(({ name }) => name);
  const pairs = given.flatMap((tool): [ToolDefinition, Offered][] => {
    const match =
      sent.find(({ name }) => name === tool.name) ?? sent.find(({ name }) => toolBehind(name, names) === tool.name);
    return match ? [[tool, match]] : [];
  });
  const lost = given.filter((tool) => !pairs.some(([paired]) => paired === tool)).map(({ name }) => `- ${name}`);
  const gained = sent.filter((tool) => !pairs.some(([, paired]) => paired === tool)).map(({ name }) => `+ ${name}`);
  const renamed = pairs.flatMap(([before, after]) =>
    before.name === after.name ? [] : `${before.name} -> ${after.name}`,
  );
  const diff = clipped([...lost, ...gained, ...renamed].join('\n'));
  const change = lost.length > 0 ? 'dropped' : gained.length > 0 ? 'added' : 'renamed';
  return {
    toolNames: diff ? { change, diff } : IDENTICAL,
    ...(pairs.length > 0 && { toolSchemas: compareSchemas(pairs) }),
  };
}

/** A framework offers the same tools in the same way in run after run. */
const compared = memo<Parity>(64);

export function compareTools(given: readonly ToolDefinition[], sent: readonly Offered[]): Parity {
  return compared(JSON.stringify([given, sent]), () => compareAfresh(given, sent));
}
