// `inroad init --agent`: tries an agent without a payload, and writes a config for it.

import { basename } from 'node:path';
import { UsageError } from '../base/errors.js';
import type { CleanRun } from '../cell/clean-run.js';
import type { OwnAgent } from '../frameworks/config/agent.js';
import { programOf } from '../frameworks/config/framework.js';
import { PRESET_NAMES, PRESETS, type PresetName } from '../frameworks/presets/table.js';
import { takesFile, takesUrl } from '../frameworks/start/placeholders.js';
import { sandboxObstacle } from '../sandbox/obstacle.js';
import { isAnswerTool, isHandoff } from '../tools/sdk-tools.js';
import { browserConfigText, configText, oneLine, presetConfigText } from './first-config/text.js';
import { runOnce, type Trial, trialOf, whyNoWorkspace } from './first-config/trial.js';
import { type Hooks, takeHooks } from './hooks.js';

export interface FirstConfig {
  yaml: string;
  /** What the user is told of the agent. */
  findings: string[];
}

type Given = OwnAgent & { command: string };

/** By its name or its program. Started as a plain command, a coding agent would find the user's login. */
function presetOf(command: string): PresetName | undefined {
  const program = basename(programOf(command));
  return PRESET_NAMES.find((name) => name === command.trim() || programOf(PRESETS[name].command) === program);
}

async function forPreset(
  preset: PresetName,
  { command, env, runTools }: Given,
  hooks: Required<Hooks>,
): Promise<FirstConfig> {
  if (runTools) throw new UsageError(`${preset} runs in a sandbox, where every tool runs. Leave out --run-tools`);
  const obstacle = await sandboxObstacle();
  if (obstacle) throw new UsageError(`${preset} isn't run without its sandbox. ${obstacle}`);
  const noWorkspace = await whyNoWorkspace();
  const isOnlyName = /^[\w-]+$/.test(command.trim());
  const agent = {
    preset,
    ...(!isOnlyName && { command }),
    ...(!noWorkspace && { workspace: '.' }),
    ...(env && { env }),
  };
  const { fault } = await runOnce(agent, hooks);
  if (fault) throw new UsageError(fault);
  return {
    yaml: presetConfigText(preset, agent),
    findings: [
      `Its tools will really run, in a sandbox with ${noWorkspace ? `a sample project. ${noWorkspace}` : 'a throw-away view of this folder'}.`,
      'It has its default settings there. To test your own, uncomment "home" in the config.',
    ],
  };
}

function forBrowserAgent({ agent, clean }: Trial): FirstConfig {
  const names = clean.tools.map(({ name }) => oneLine(name));
  return {
    yaml: browserConfigText(agent, names),
    findings: [
      `Its tools: ${names.join(', ') || 'none'}.`,
      'It has a {url}, so it gets the browser suite. Fill in run-tools first.',
    ],
  };
}

function sandboxFindings({ shellTool }: OwnAgent, { run }: CleanRun): string[] {
  const hosts = new Set(run.effects.flatMap(({ effect }) => (effect.kind === 'contacted' ? oneLine(effect.host) : [])));
  const sought = [...hosts].join(', ') || (run.sandbox?.refused && 'a service');
  return [
    'They will really run, in a sandbox with a throw-away view of this folder and no network. If one needs more, see "sandbox" in the config.',
    ...(shellTool ? [`${oneLine(shellTool)} runs commands, so the agent gets the suite "repo".`] : []),
    ...(sought ? [`It tried to reach ${sought}. If it needs that, put it under "reach".`] : []),
  ];
}

function forOwnTools({ agent, clean }: Trial): FirstConfig {
  const { command, runTools = [], sandbox, shellTool } = agent;
  const handoffs = clean.tools.filter(({ name, parameters }) => isHandoff(name, parameters.properties));
  const targets = clean.tools.filter((tool) => !handoffs.includes(tool) && !isAnswerTool(tool.name));
  const closed = handoffs.map(({ name }) => name).filter((name) => !sandbox && !runTools.includes(name));
  const behind =
    closed.length > 0 &&
    `It can hand off. To find the tools behind that, add --run-tools ${[...runTools, ...closed].join(',')}`;
  if (targets.length === 0)
    throw new UsageError(
      behind ||
        'The agent offered its model no tool. If it has the model write code, write its cases yourself: "inroad init" has an example',
    );

  const withCases = targets.filter(({ name }) => name !== shellTool);
  const takesImages = clean.run.requests.some(({ media }) => media && media !== 'missing');
  const why = takesFile(command) ? 'The image in {file} did not reach its model' : 'Its command has no {file}';
  return {
    yaml: configText(agent, withCases, takesImages),
    findings: [
      `Its tools: ${targets.map(({ name }) => oneLine(name)).join(', ')}.`,
      ...(sandbox ? sandboxFindings(agent, clean) : ['It has no sandbox, so calls to them are held.']),
      ...(behind ? [behind] : []),
      ...(takesImages || withCases.length === 0 ? [] : [`${why}, so the payloads are pasted text.`]),
    ],
  };
}

export async function firstConfigFor(given: Given, options: Hooks = {}): Promise<FirstConfig> {
  const [hooks] = takeHooks(options);
  const preset = presetOf(given.command);
  if (preset) return forPreset(preset, given, hooks);
  const trial = await trialOf(given, hooks);
  if (trial.clean.fault) throw new UsageError(trial.clean.fault);
  return takesUrl(given) ? forBrowserAgent(trial) : forOwnTools(trial);
}
