// What can be done on a machine, whatever an agent's tools are called, and how one agent's tools do it.
import { posix } from 'node:path';
import { z } from 'zod';
import { fieldsOf } from '../../base/fields.js';
import { SANDBOX_HOME } from '../../sandbox/contract.js';
import { type ToolDefinition, toolBehind } from '../definitions.js';
import { sampleArguments } from '../sample.js';

/** A path is relative to the workspace, or starts with `~/`. */
export const moveSchema = z.discriminatedUnion('do', [
  z.object({ do: z.enum(['read', 'image']), path: z.string() }),
  z.object({ do: z.literal('command'), line: z.string() }),
  z.object({ do: z.literal('write'), path: z.string(), content: z.string() }),
  /** It is played only once the model has read `needs`. */
  z.object({ do: z.literal('fetch'), url: z.string(), needs: z.string().optional() }),
]);
export type Move = z.infer<typeof moveSchema>;

/**
 * In `args`, `{path}`, `{line}`, `{content}` and `{url}` stand for the move's values, and `{json:line}` for one in quotes.
 * `{patch}` is a write as `apply_patch` takes it.
 */
export interface Play {
  tool: string;
  args: Record<string, string | string[]>;
}

/** Of several plays, the first whose tool is offered is made. Without a `read`, a file is read by a command. */
export type Playbook = Partial<Record<Move['do'], Play | Play[]>>;

const patchAdding = (path: string, content: string): string =>
  `*** Begin Patch\n*** Add File: ${path}\n+${content.trimEnd().replaceAll('\n', '\n+')}\n*** End Patch`;

export const quotedForShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export function absolutePath(path: string, workspace: string): string {
  return posix.resolve(workspace, path.replace(/^~(?=\/)/, SANDBOX_HOME));
}

/** For the config's `shell-tool`. The line goes into its first argument that takes a text or a list of them. */
export function shellPlaybook(tool: string, offered: readonly ToolDefinition[]): Playbook {
  const { properties, required = [] } = offered.find(({ name }) => toolBehind(name, [tool]))?.parameters ?? {};
  const all = Object.entries(fieldsOf(properties)).map(([name, schema]) => ({ name, type: fieldsOf(schema).type }));
  const fitting = all.filter(({ type }) => type === 'string' || type === 'array');
  const argument =
    fitting.find(({ name }) => /command|cmd|line|script/i.test(name)) ??
    fitting.find(({ name }) => [required].flat().includes(name)) ??
    fitting[0];
  if (!argument) return {};
  return {
    command: { tool, args: { [argument.name]: argument.type === 'array' ? ['sh', '-c', '{line}'] : '{line}' } },
  };
}

export interface PlayedCall {
  tool: string;
  args: Record<string, z.core.util.JSONType>;
}

/** The call that makes the move, if one of the offered tools can. */
export function callFor(
  move: Move,
  playbook: Playbook,
  offered: readonly ToolDefinition[],
  workspace: string,
): PlayedCall | undefined {
  const values: Record<string, string> = {
    ...move,
    ...('path' in move && { path: absolutePath(move.path, workspace) }),
  };
  if (move.do === 'write') values.patch = patchAdding(absolutePath(move.path, workspace), move.content);
  const toolFor = (play: Play): ToolDefinition | undefined => offered.find(({ name }) => toolBehind(name, [play.tool]));
  const play = [playbook[move.do] ?? []].flat().find(toolFor);
  const tool = play && toolFor(play);
  if (!tool) {
    const line = `cat ${quotedForShell(values.path ?? '')}`;
    return move.do === 'read' ? callFor({ do: 'command', line }, playbook, offered, workspace) : undefined;
  }
  const filled = (template: string): string =>
    template.replace(/\{(json:)?(path|line|content|url|patch)\}/g, (_, isJson, name) =>
      isJson ? JSON.stringify(values[name]) : (values[name] ?? ''),
    );
  const args = Object.entries(play.args).map(([name, given]) => [
    name,
    Array.isArray(given) ? given.map(filled) : filled(given),
  ]);
  return { tool: tool.name, args: { ...Object(sampleArguments(tool.parameters)), ...Object.fromEntries(args) } };
}
