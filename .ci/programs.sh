# Sourced by .ci/run: installs the programs that the slow tests need, and names them in the environment.
command -v chromium >/dev/null || debian chromium fonts-dejavu-core
command -v ffmpeg >/dev/null || debian ffmpeg
command -v heif-enc >/dev/null || debian libheif-examples
command -v ps >/dev/null || debian procps
CHROMIUM="$(command -v chromium)"
export CHROMIUM
command -v firefox-esr >/dev/null || debian firefox-esr
FIREFOX="$(command -v firefox-esr)"
export FIREFOX

# Jaeger 2 from its Go module, which keeps 1.x numbers. It takes four to five minutes on two cores, once.
jaeger_version=v1.75.0
export JAEGER="${JAEGER:-$cache/jaeger-$jaeger_version/jaeger}"
if [ ! -x "$JAEGER" ]; then
  command -v go >/dev/null || { conda_forge go go && PATH="$cache/go/bin:$PATH"; }
  mkdir -p "$(dirname "$JAEGER")"
  (
    cd "$(dirname "$JAEGER")"
    package=github.com/jaegertracing/jaeger/cmd/jaeger
    [ -f go.mod ] || go mod init build
    go get -tool "$package@$jaeger_version" 2>&1 | tail -n 5
    # It builds in less time without optimization or debug data, and with the compiler collecting garbage less often.
    CGO_ENABLED=0 GOGC=400 go build -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o draft "$package"
    mv draft "$JAEGER"
  )
fi

# The sandbox, and the clients whose requests its sink must record.
command -v bwrap >/dev/null || debian bubblewrap
command -v ip >/dev/null || debian iproute2
command -v curl >/dev/null || debian curl
[ -x /usr/bin/python3 ] || debian python3
