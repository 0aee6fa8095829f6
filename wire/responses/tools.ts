import { asText, type Fields, fieldsOf, listOf, setFieldsOf, without } from '../../base/fields.js';
import { freeformTool } from '../arguments.js';
import type { OfferedTool } from '../message.js';
import { API, TOOL_SEARCH } from './items.js';

const BUILT_IN = ['computer', 'computer_use_preview', 'local_shell', 'shell', 'apply_patch'];

const toolsWithin = (tool: Fields): Fields[] => (tool.type === 'namespace' ? listOf(tool.tools) : [tool]);

function isRunByAgent({ type, environment, execution }: Fields): boolean {
  if (type === TOOL_SEARCH || type === 'video_read') return execution === 'client';
  if (type === 'shell') return (fieldsOf(environment).type ?? 'local') === 'local';
  return type === 'function' || type === 'custom' || BUILT_IN.includes(String(type));
}

export function hostedAmong(tools: readonly Fields[]): string[] {
  return tools
    .flatMap(toolsWithin)
    .filter((tool) => !isRunByAgent(tool))
    .map(({ type, server_label: label }) => (label ? `${type} (${label})` : String(type)));
}

function readOne({ type, ...tool }: Fields): OfferedTool {
  const name = asText(tool.name);
  if (type === 'function') return { definition: { ...setFieldsOf(tool), name } };
  if (type === 'custom') return freeformTool({ ...tool, name });
  if (type === TOOL_SEARCH) return { definition: { ...setFieldsOf(without(tool, ['execution'])), name: type } };
  // Under the name that its calls get.
  return { definition: { name: String(type).replace('_use_preview', '') }, kind: 'built-in' };
}

/** The first tool of a namespace stands for all of it on the wire. */
export function readTool(tool: Fields): OfferedTool[] {
  return toolsWithin(tool).map((inner, i) => ({
    ...readOne(inner),
    ...(tool.type === 'namespace' && { namespace: asText(tool.name) }),
    source: { api: API, value: tool, continues: i > 0 },
  }));
}

/** A call must name the namespace of its tool. None is guessed for a name that several tools have. */
export function namespaceOf(name: unknown, tools: readonly OfferedTool[] = []): string | undefined {
  const named = tools.filter(({ definition }) => definition.name === name);
  return named.length === 1 ? named[0]?.namespace : undefined;
}

export function writeTool({ definition, source }: OfferedTool): unknown[] {
  if (source?.api === API) return source.continues ? [] : [source.value];
  // Unlike the other APIs, this one takes a tool for strict unless it is told otherwise.
  return [{ type: 'function', ...definition, strict: definition.strict ?? false }];
}
