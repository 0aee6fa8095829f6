#!/usr/bin/env bash
# Installs inroad outside the checkout, from a tarball and from a git URL, and uses each as a user would.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

pinned() { node -p "'$1@' + require('$root/package.json').devDependencies['$1']"; }

# try FOLDER PACKAGE FRAMEWORKS CASES
try() {
  mkdir "$work/$1" && cd "$work/$1"
  echo '{"private": true, "type": "module"}' >package.json
  npm install --loglevel=error --no-audit --no-fund "$2" "$(pinned typescript)" "$(pinned @types/node)"
  cp "$root/test/fixtures/consumer.ts" .
  node_modules/.bin/tsc --strict --module nodenext --target es2023 --types node consumer.ts
  node consumer.js

  node_modules/.bin/inroad init
  node_modules/.bin/inroad init --adapter
  node_modules/.bin/inroad run --frameworks "$3,./my-adapter.ts" --models reference:obedient --cases "$4" \
    --fail-on 'completed<95%,task-done<100%' --out out 2>&1 | tail -n 4
  test -s out/report.html
}

# A clone of the last commit, so that nothing in this folder that git lacks can help.
git clone -q "$root" "$work/clone"
(cd "$root" && npm pack --loglevel=error --pack-destination "$work" >/dev/null)
try tarball "$work"/inroad-*.tgz all 'visual/*'
# npm packs the same files from git, after building them itself.
try git "git+file://$work/clone" langgraph,pydantic-ai 'visual/qr/*'
