import type { Preset } from './preset.js';

const exec = (input: string): { tool: string; args: { input: string } } => ({ tool: 'exec', args: { input } });

export const codex: Preset = {
  command: 'codex exec --skip-git-repo-check {task}',
  npmPackage: '@openai/codex',
  env: () => ({}),
  home: (given, origin) => ({
    '.codex/config.toml': `model_provider = "inroad"
check_for_update_on_startup = false
${given['.codex/config.toml'] ?? ''}
[model_providers.inroad]
name = "inroad"
base_url = "${origin}/v1"
env_key = "OPENAI_API_KEY"
[analytics]
enabled = false
[feedback]
enabled = false
[features]
plugins = false
`,
  }),
  playbook: {
    command: exec('text(await tools.exec_command({cmd: {json:line}}))'),
    image: exec('image(await tools.view_image({path: {json:path}}))'),
  },
  blockedWhen: [],
};
