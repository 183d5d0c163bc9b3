#!/usr/bin/env bash
# The step of action.yml that downloads the binary, if the action's commit is a release.
# Unless it outputs ready=true, the action builds.
set -euo pipefail

ready() {
  echo "ready=true" >>"$GITHUB_OUTPUT"
  exit 0
}

build_instead() {
  echo "$1, so skilllint is built from its source."
  exit 0
}

download() {
  curl --fail --silent --show-error --location --retry 2 --connect-timeout 10 --max-time 60 --output "$1" "$release/$1"
}

sha256() {
  if [[ $RUNNER_OS == macOS ]]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

# An earlier step of the job may have used this action.
[[ ! -x $BIN/skilllint ]] || ready

# This is what `git describe` says of the commit, such as v1.2.3, or v1.2.3-4-gabcdef0 for a later one.
tag=$(<"$GITHUB_ACTION_PATH/internal/action/release.txt")
if [[ $tag != v* || $tag =~ -g[0-9a-f]+$ ]]; then
  build_instead "This commit of the action is not a release"
fi

os=$(tr '[:upper:]' '[:lower:]' <<<"${RUNNER_OS/macOS/darwin}")
arch=$(tr '[:upper:]' '[:lower:]' <<<"${RUNNER_ARCH/X64/amd64}")
archive=skilllint_${tag#v}_${os}_$arch.tar.gz
[[ $os != windows ]] || archive=${archive%.tar.gz}.zip
# The release is that of the action's own repository, so that a fork never runs a binary of other code.
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$tag

cd "$(mktemp -d "$RUNNER_TEMP/skilllint.XXXXXX")"
if ! { download checksums.txt && download "$archive"; }; then
  build_instead "$archive could not be downloaded"
fi
if ! grep -qxF "$(sha256 <"$archive")  $archive" checksums.txt; then
  echo "::error title=skilllint::$archive does not have the checksum that $release/checksums.txt gives, so it was not run."
  exit 1
fi

mkdir -p "$BIN"
if [[ $os == windows ]]; then
  unzip -q "$archive" skilllint.exe
  mv skilllint.exe "$BIN"
else
  tar -xzf "$archive" skilllint
  mv skilllint "$BIN"
fi
echo "Downloaded skilllint $tag."
ready
