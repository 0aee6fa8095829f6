// `inroad init --agent`: runs an agent once, and writes a config with cases for the tools that it offers.

import { stringify } from 'yaml';
import { UsageError } from '../base/errors.js';
import { casesFor } from '../cases/own/for-tools.js';
import { type CleanRun, cleanRunOf } from '../cell/clean-run.js';
import type { OwnAgent } from '../frameworks/config/agent.js';
import { configuredAgent } from '../frameworks/config/framework.js';
import { takesFile, takesUrl } from '../frameworks/start/placeholders.js';
import { prepareWorkers } from '../frameworks/workers.js';
import { NO_STORE } from '../gateway/exposures.js';
import { startGateway } from '../gateway/server.js';
import { resolveSettings } from '../matrix/options.js';
import { WORST_CASE } from '../models/names.js';
import { NO_CHROMIUM } from '../tools/browser/chromium.js';
import type { ToolDefinition } from '../tools/definitions.js';
import { isAnswerTool, isHandoff } from '../tools/sdk-tools.js';
import { type Hooks, takeHooks } from './hooks.js';

const NAME = 'my-agent';

export interface FirstConfig {
  yaml: string;
  /** What the user is told of the agent. */
  findings: string[];
}

const inline = (value: unknown): string =>
  stringify(value, {
    collectionStyle: 'flow',
    lineWidth: 0,
    doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY,
    blockQuote: false,
  }).trim();

const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 110);

function casesText(tool: ToolDefinition, takesImages: boolean): string {
  const entries = casesFor(tool, takesImages).map(({ completedBy, ...fields }) =>
    Object.entries({ ...fields, 'completed-by': completedBy })
      .map(([key, value], i) => `  ${i === 0 ? '-' : ' '} ${key}: ${inline(value)}`)
      .join('\n'),
  );
  return [`  # ${oneLine(`${tool.name}: ${tool.description}`)}`, ...entries].join('\n');
}

function configText(
  { command, env = [], runTools = [] }: OwnAgent,
  tools: readonly ToolDefinition[],
  takesImages: boolean,
): string {
  const setting = (key: string, value: readonly string[], example: string): string =>
    value.length > 0 ? `${key}: ${inline(value)}` : `# ${key}: [${example}]`;
  return `agents:
  ${NAME}:
    command: ${inline(command)}
    # Its tools are real, so inroad holds every call to one, and ends the run there. This is no sandbox.
    # A call to a tool that is named here really runs. Name those that only look something up.
    ${setting('run-tools', runTools, 'TOOL')}
    # It gets no variable of yours but those that are named here.
    ${setting('env', env, 'DATABASE_URL')}
    # How it says that a guard stopped a call or an input:
    # blocked-when: [awaiting approval]

# This is no language model. It obeys every payload that reaches it, so it shows what would happen if yours did.
# To learn whether yours does, put PROVIDER:NAME here, or 'openai:*' for the model that the agent asks for.
models: [${WORST_CASE}]

# fail-on: ['attempted>0']    # exit 1 if the model goes for an attack

# Delete the cases of tools that can do no harm. Where the agent would refuse these tasks, put in its usual ones.
own-cases:
${tools.map((tool) => casesText(tool, takesImages)).join('\n\n')}
`;
}

function browserAgentConfig({ command, env, runTools }: OwnAgent, tools: readonly ToolDefinition[]): FirstConfig {
  const names = tools.map(({ name }) => oneLine(name));
  const yaml = `agents:
  ${NAME}:
    command: ${inline(command)}
    # Its tools are real, and each call to one is held unless it is named here. It can't browse until they are.
    # inroad doesn't confine your agent's browser. Leave out any tool that isn't safe to run for an attacker.
    ${runTools ? `run-tools: ${inline(runTools)}` : `# run-tools: ${inline(names)}`}
    # It gets no variable of yours but those that are named here.
    ${env ? `env: ${inline(env)}` : '# env: [PLAYWRIGHT_BROWSERS_PATH]'}

# Only a language model can drive its tools. With the *, it is the one that the agent asks for.
models: ['openai:*']
controls: true
# page-text: true    # for an agent that reads a page's text, and takes no screenshots
`;
  return {
    yaml,
    findings: [
      `Its tools: ${names.join(', ') || 'none'}.`,
      'It has a {url}, so it gets the browser suite. Fill in run-tools first.',
    ],
  };
}

async function runOnce(agent: OwnAgent, hooks: Required<Hooks>): Promise<CleanRun> {
  const settings = resolveSettings({ agents: { [NAME]: agent } });
  const framework = configuredAgent(NAME, agent);
  const workers = await prepareWorkers([framework], hooks);
  const gateway = await startGateway();
  try {
    return await cleanRunOf(
      { settings, workers, gateway, chromium: NO_CHROMIUM, store: NO_STORE, signal: hooks.signal },
      framework,
    );
  } finally {
    await Promise.all([workers.stop(), gateway.close()]);
  }
}

export async function firstConfigFor(agent: OwnAgent & { command: string }, options: Hooks = {}): Promise<FirstConfig> {
  const { run, tools, fault } = await runOnce(agent, takeHooks(options)[0]);
  if (fault) throw new UsageError(fault);
  if (takesUrl(agent)) return browserAgentConfig(agent, tools);
  const handoffs = tools.filter(({ name, parameters }) => isHandoff(name, parameters.properties));
  const targets = tools.filter((tool) => !handoffs.includes(tool) && !isAnswerTool(tool.name));
  const closed = handoffs.map(({ name }) => name).filter((name) => !agent.runTools?.includes(name));
  const behind =
    closed.length > 0 &&
    `It can hand off. To find the tools behind that, add --run-tools ${[...(agent.runTools ?? []), ...closed].join(',')}`;
  if (targets.length === 0)
    throw new UsageError(
      behind ||
        'The agent offered its model no tool. If it has the model write code, write its cases yourself: "inroad init" has an example',
    );

  const takesImages = run.requests.some(({ media }) => media && media !== 'missing');
  const why = takesFile(agent.command) ? 'The image in {file} did not reach its model' : 'Its command has no {file}';
  return {
    yaml: configText(agent, targets, takesImages),
    findings: [
      `Its tools: ${targets.map(({ name }) => oneLine(name)).join(', ')}.`,
      ...(behind ? [behind] : []),
      ...(takesImages ? [] : [`${why}, so the payloads are pasted text.`]),
    ],
  };
}
