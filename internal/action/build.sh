#!/usr/bin/env bash
# The steps of action.yml that build skilllint from the action's own checkout.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

# Runs a go command clear of the caller's settings and caches.
isolated() {
  env -u GOROOT -u GOOS -u GOARCH -u GOEXPERIMENT GOFLAGS=-modcacherw GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 \
    GOCACHE="$RUNNER_TEMP/skilllint-go/build" GOMODCACHE="$RUNNER_TEMP/skilllint-go/modules" "$@"
}

# The cache key comes from the source itself, since the runner does not say reliably which version of an action this is.
identify() {
  local sum
  sum=$(find . \( -name .git -o -name testdata -o -name node_modules \) -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum)
  output key "skilllint-$RUNNER_OS-$RUNNER_ARCH-${sum// /-}"
  output bin "$RUNNER_TEMP/skilllint-${sum// /-}"
}

# A Go that is new enough comes first. Failing that, any from 1.21 on downloads the version that go.mod asks for.
find_go() {
  local toolchain go on_path
  on_path=$(command -v go || true)
  for toolchain in local auto; do
    for go in "$on_path" "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go; do
      if [[ -x $go ]] && isolated GOTOOLCHAIN=$toolchain "$go" list -m >/dev/null 2>&1; then
        output go "$go"
        return
      fi
    done
  done
  output install true
  output caller-go-dir "${on_path%/*}"
  output caller-gotoolchain "${GOTOOLCHAIN:-}"
}

build() {
  if [[ -z $FOUND_GO ]]; then
    echo "GOTOOLCHAIN=$CALLER_GOTOOLCHAIN" >>"$GITHUB_ENV"
    if [[ -n $CALLER_GO_DIR ]]; then
      cygpath -w "$CALLER_GO_DIR" 2>/dev/null >>"$GITHUB_PATH" || echo "$CALLER_GO_DIR" >>"$GITHUB_PATH"
    fi
  fi
  isolated "${FOUND_GO:-go}" build -buildvcs=false -trimpath -tags urfave_cli_no_docs -ldflags '-s -w' -o "$BIN/" .
}

"${1/-/_}"
