#!/usr/bin/env bash
# release.sh OS_ARCH FILE adds a binary to the release v1.2.3 under ./server, laid out as goreleaser and GitHub do it.
set -euo pipefail

release=$PWD/server/skilllint/skilllint/releases/download/v1.2.3
mkdir -p "$release"
cd "$(dirname "$2")"
if [[ $1 == windows_* ]]; then
  zip -q "$release/skilllint_1.2.3_$1.zip" "${2##*/}"
else
  tar -czf "$release/skilllint_1.2.3_$1.tar.gz" "${2##*/}"
fi
cd "$release"
shasum -a 256 skilllint_* >checksums.txt
