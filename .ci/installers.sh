# Sourced by .ci/run: how it gets a program from Debian or from conda-forge.
cache="${XDG_CACHE_HOME:-$HOME/.cache}/inroad-ci"

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

debian() {
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda_forge FOLDER PACKAGE
conda_forge() { [ -d "$cache/$1/bin" ] || micromamba create -y -q -p "$cache/$1" -c conda-forge "$2"; }
