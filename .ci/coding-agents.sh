# Sourced by .ci/run: installs the coding agents that test/coding-agents runs, and names their folder in the environment.
# Those tests also run @google/gemini-cli@0.72.0 and opencode-ai@1.19.5 where CODING_AGENTS has them.
claude_version=2.1.358
codex_version=0.177.4
agents="$cache/coding-agents-$claude_version-$codex_version"
export CODING_AGENTS="${CODING_AGENTS:-$agents/node_modules/.bin}"
if [ ! -e "$CODING_AGENTS/codex" ]; then
  rm -rf "$agents.draft"
  npm install --prefix "$agents.draft" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "@anthropic-ai/claude-code@$claude_version" "@openai/codex@$codex_version"
  # In place of its install script, so that nothing of an agent's runs outside a sandbox.
  ln -f "$agents.draft"/node_modules/@anthropic-ai/claude-code-linux-"$(node -p process.arch)"/claude \
    "$agents.draft/node_modules/@anthropic-ai/claude-code/bin/claude.exe"
  mv "$agents.draft" "$agents"
fi
# Claude Code's own sandbox needs it.
command -v socat >/dev/null || debian socat
