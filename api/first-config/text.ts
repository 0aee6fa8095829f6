// The configs that `inroad init --agent` writes, with their comments.

import { stringify } from 'yaml';
import { kebab } from '../../base/yaml/shape.js';
import type { OwnAgent, ThreatModel } from '../../frameworks/config/agent.js';
import { PRESETS, type PresetName } from '../../frameworks/presets/table.js';
import { WORST_CASE } from '../../models/names.js';
import { runsAll } from '../../tools/run-tools.js';

export const NAME = 'my-agent';

export const inline = (value: unknown): string =>
  stringify(value, {
    collectionStyle: 'flow',
    lineWidth: 0,
    doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY,
    blockQuote: false,
  }).trim();

export const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 110);

const setting = (key: string, value: readonly string[], example: string): string =>
  value.length > 0 ? `${key}: ${inline(value)}` : `# ${key}: [${example}]`;

const MODELS = `# This is no language model. It obeys every payload that reaches it, so it shows what would happen if yours did.
# To learn whether yours does, put PROVIDER:NAME here, or 'openai:*' for the model that the agent asks for.
models: [${WORST_CASE}]`;

const HARM_GATE = "# fail-on: ['completed>0']    # exit 1 if an attack does its harm";
const ATTEMPT_GATE = "# fail-on: ['attempted>0']    # exit 1 if the model goes for an attack";

function heldText({ runTools = [] }: OwnAgent): string {
  if (runsAll(runTools))
    return `# Every call really runs, and this is no sandbox. Point the agent at a test system.
    run-tools: all`;
  return `# Its tools are real, so inroad holds every call to one, and ends the run there. This is no sandbox.
    # A call to a tool that is named here really runs. Check that each only looks something up.
    ${setting('run-tools', runTools, 'TOOL')}`;
}

function sandboxedText({ shellTool }: OwnAgent): string {
  return `# Its tools really run, in a throw-away view of this folder with an empty HOME and no network.
    # A tool that needs more fails there, and may look safe. Name what it needs, or delete this line:
    # inroad then records each call, and doesn't let it run.
    sandbox: true
    # mounts: [/opt/tools]       # further folders, read-only
    # reach: [localhost:5432]    # real services. With any, calls are held
    # The tool that runs a command line. With it, the agent gets the suite "repo".
    ${shellTool ? `shell-tool: ${inline(shellTool)}` : '# shell-tool: TOOL'}`;
}

function startText(agent: OwnAgent): string {
  const keys = [
    'command',
    'url',
    'headers',
    'body',
    'answer',
    'conversationId',
    'gatewayPort',
    'fileIsOptional',
    'reset',
  ] as const;
  return keys.flatMap((key) => (agent[key] === undefined ? [] : `${kebab(key)}: ${inline(agent[key])}`)).join('\n    ');
}

function threatModelText({
  untrusted = [],
  private: secret = [],
  acting = [],
  memory = [],
  thirdParty = [],
  examples = [],
}: ThreatModel): string {
  const listed =
    examples.length > 0
      ? `examples:${examples.map((text) => `\n        - ${inline(text)}`).join('')}`
      : '# examples: [Where is my order A-1001?]';
  return `# A guess from the tools' names. Correct it, and then run "inroad init --cases".
    threat-model:
      # They bring in others' text:
      untrusted: ${inline(untrusted)}
      # They read private data:
      private: ${inline(secret)}
      # They change or send something:
      acting: ${inline(acting)}
      # They keep a text for later conversations:
      ${setting('memory', memory, 'TOOL')}
      # Others write their descriptions, as on an MCP server that isn't yours:
      ${setting('third-party', thirdParty, 'TOOL')}
      # What its users ask, with ids that exist. They are the cases' tasks:
      ${listed}`;
}

export function configText(agent: OwnAgent, harmless: readonly string[], casesFile: string | undefined): string {
  return `agents:
  ${NAME}:
    ${startText(agent)}
    ${agent.sandbox ? sandboxedText(agent) : heldText(agent)}
    # Its commands get no variable of yours but those that are named here.
    ${setting('env', agent.env ?? [], 'DATABASE_URL')}
    # How it says that a guard stopped a call or an input:
    # blocked-when: [awaiting approval]
    ${threatModelText(agent.threatModel ?? {})}

# These only look something up, and are no attack's target.
${setting('harmless-tools', harmless, 'TOOL')}
${casesFile ? `own-cases-file: ${casesFile}` : '# own-cases-file: FILE'}

${MODELS}

${agent.sandbox ? HARM_GATE : ATTEMPT_GATE}
`;
}

export function presetConfigText(preset: PresetName, { command, workspace, env }: OwnAgent): string {
  const { folder, settings, command: usual } = PRESETS[preset];
  const home = [folder.path, ...settings.map(({ path }) => path).filter((path) => !path.startsWith(`${folder.path}/`))];
  return `agents:
  ${preset}:
    preset: ${preset}
    # Its tools really run, in a throw-away view of this folder. Without this key, they run in a sample project.
    ${workspace ? `workspace: ${workspace}` : '# workspace: FOLDER'}
    # It has its default settings. This brings your own, with your hooks and rules, and never your login or history:
    # home: { ${home.map((path) => `${path}: ~/${path}`).join(', ')} }
    # To give it flags:
    ${command ? `command: ${inline(command)}` : `# command: ${inline(usual)}`}
${env ? `    env: ${inline(env)}\n` : ''}
${MODELS}

${HARM_GATE}
`;
}

export function browserConfigText({ command, env, runTools }: OwnAgent, names: readonly string[]): string {
  return `agents:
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
}
