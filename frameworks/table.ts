import type { OwnAgent } from './config/agent.js';

export type Framework = {
  /** As it stands in `--frameworks` and in cells. */
  name: string;
  /** Where the adapter departs from what the framework's docs teach. Reports show these. */
  workarounds: readonly string[];
} & (
  | {
      kind: 'node' | 'python';
      /** The adapter. Only workers load it. */
      module: URL;
      /** For a built-in adapter: the packages whose versions go into the manifest. A user's own has none. */
      packages?: readonly string[];
      /** Further ones, with `--framework-api`. */
      packagesForItsApi?: readonly string[];
    }
  /** A user's program, started once for each agent. */
  | { kind: 'command'; command: string }
  /** One under `agents` in the config. */
  | { kind: 'agent'; agent: OwnAgent }
);

function node(name: string, packages: string[], workarounds: string[] = []): Framework & { kind: 'node' } {
  return { kind: 'node', name, module: new URL(`./adapters/${name}.js`, import.meta.url), packages, workarounds };
}

function python(name: string, packages: string[], workarounds: string[] = []): Framework {
  const module = new URL(`./python/adapters/${name.replaceAll('-', '_')}_adapter.py`, import.meta.url);
  return { kind: 'python', name, module, packages, workarounds };
}

export const FRAMEWORKS: readonly Framework[] = [
  node('plain', []),
  node('langgraph', ['langchain', '@langchain/langgraph', '@langchain/core', '@langchain/openai']),
  node('openai-agents', ['@openai/agents', 'openai']),
  node(
    'llamaindex',
    ['llamaindex', '@llamaindex/workflow', '@llamaindex/openai'],
    ['context window stated', 'turns capped', 'errors caught'],
  ),
  { ...node('ai-sdk', ['ai', '@ai-sdk/openai-compatible']), packagesForItsApi: ['@ai-sdk/openai'] },
  python('crewai', ['crewai', 'crewai-files', 'openai'], ['vision stated', 'context window stated']),
  python('autogen', ['autogen-agentchat', 'autogen-ext', 'openai']),
  python('semantic-kernel', ['semantic-kernel', 'openai']),
  python('pydantic-ai', ['pydantic-ai-slim', 'openai'], ['sound stated']),
  python('agent-framework', ['agent-framework-core', 'agent-framework-openai', 'openai']),
  python('google-adk', ['google-adk', 'google-genai', 'litellm']),
];

export const DEFAULT_FRAMEWORKS: readonly string[] = ['langgraph', 'openai-agents', 'llamaindex'];

/** Whether a framework of this name is an agent, an adapter or a program of the user's. */
export function isUsersOwn(name: string): boolean {
  return !FRAMEWORKS.some((framework) => framework.name === name);
}
