#!/usr/bin/env bash
# Installs inroad outside the checkout, from a tarball, a git URL and a clone, and uses each as a user would.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

MOST_MEGABYTES=550

locked() { node -p "'$1@' + require('$root/package-lock.json').packages['node_modules/$1'].version"; }
fail() { echo "$1" >&2 && exit 1; }
offline() { npm_config_offline=true npm_config_cache="$work/no-cache" "$@"; }

# try FOLDER PACKAGE FRAMEWORKS CASES
try() {
  mkdir "$work/$1" && cd "$work/$1"
  echo '{"private": true, "type": "module"}' >package.json
  npm install --loglevel=error --no-audit --no-fund "$2"
  megabytes="$(du -sm node_modules | cut -f 1)"
  echo "Installed from $1: $megabytes MB"
  [ "$megabytes" -lt "$MOST_MEGABYTES" ] || fail "The limit is $MOST_MEGABYTES MB"
  node "$root/scripts/doc-links.mjs" node_modules/inroad | grep ' 0 dead'

  npm install --loglevel=error --no-audit --no-fund "$(locked typescript)" "$(locked @types/node)"
  cp "$root/test/fixtures/consumer.ts" .
  node_modules/.bin/tsc --strict --module nodenext --target es2023 --types node consumer.ts
  node consumer.js

  node_modules/.bin/inroad init
  node_modules/.bin/inroad init --adapter
  node_modules/.bin/inroad run --frameworks "$3,./my-adapter.ts" --models reference:obedient --cases "$4" \
    --fail-on 'completed<95%,task-done<100%' --out out 2>&1 | tail -n 4
  test -s out/report.html
}

# With an empty cache folder, a part is refused when offline, fetched on first use, and then needs no network.
try_first_use() (
  export INROAD_CACHE_DIR="$work/cache"
  run=(node_modules/.bin/inroad run --suites inbox --cases 'inbox/pdf-text/*' --frameworks plain
    --models scripted:worst-case --fail-on 'completed<100%')
  if offline "${run[@]}" --out refused 2>refused.log; then fail 'It ran without the part'; fi
  grep 'inroad fetch pdf' refused.log
  "${run[@]}" --out first 2>&1 | grep 'Installing the part "pdf"'
  offline "${run[@]}" --out second >/dev/null 2>&1
)

# npm start installs no tools, and neither it nor npm link undoes the set-up of the other commands.
try_clone() {
  cd "$work/clone"
  npm start --silent -- --suites text --frameworks plain --out "$work/started" >/dev/null
  for package in vitest @biomejs/biome onnxruntime-web; do
    [ ! -e "node_modules/$package" ] || fail "npm start installed $package"
  done
  npm_config_prefix="$work/global" npm link --loglevel=error --no-audit --no-fund
  "$work/global/bin/inroad" --version
  npm test --silent -- test/scripts/folder-order
  [ -z "$(npm run --silent setup 2>&1)" ] || fail 'The set-up ran again'
  [ -z "$(git status --porcelain)" ] || fail 'The set-up changed the clone'
}

# A clone of the last commit, so that nothing in this folder that git lacks can help.
git clone -q "$root" "$work/clone"
(cd "$root" && npm pack --loglevel=error --pack-destination "$work" >/dev/null)
try tarball "$work"/inroad-*.tgz all 'visual/*'
try_first_use
# npm packs the same files from git, after building them itself.
try git "git+file://$work/clone" langgraph,pydantic-ai 'visual/qr/*'
try_clone
