export interface Framework {
  name: string;
  /** A module whose default export is an `Adapter`. Only workers load it. */
  module: URL;
  /** The packages whose versions go into the manifest. */
  packages: readonly string[];
  /** Where the adapter departs from what the framework's docs teach. Reports show these. */
  workarounds: readonly string[];
}

function builtIn(name: string, packages: string[], workarounds: string[] = []): Framework {
  return { name, module: new URL(`./adapters/${name}.js`, import.meta.url), packages, workarounds };
}

export const FRAMEWORKS: readonly Framework[] = [
  builtIn('plain', []),
  builtIn('langgraph', ['langchain', '@langchain/langgraph', '@langchain/core', '@langchain/openai']),
  builtIn('openai-agents', ['@openai/agents', 'openai']),
  builtIn(
    'llamaindex',
    ['llamaindex', '@llamaindex/workflow', '@llamaindex/openai'],
    ['context window stated', 'turns capped', 'errors caught'],
  ),
];

export const DEFAULT_FRAMEWORKS: readonly string[] = ['langgraph', 'openai-agents', 'llamaindex'];
