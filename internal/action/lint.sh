#!/usr/bin/env bash
# The step of action.yml that lints. It succeeds whatever is found, so that the upload can follow; a later step fails.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/skilllint.XXXXXX")

paths=(--)
while IFS= read -r path; do
  path=${path%$'\r'}
  [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS:-.}"

# A checkout is one commit deep unless the workflow asks for more, so the commit to compare with may have to be fetched.
have_commit() {
  git rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null 2>&1 ||
    { [[ $1 =~ ^[0-9a-f]{40,64}$ && $(git rev-parse --is-shallow-repository 2>/dev/null) == true ]] &&
      git fetch --quiet --no-tags --depth=1 origin "$1"; }
}

common=(${INPUT_CLIENTS:+"--client=$INPUT_CLIENTS"} ${INPUT_CONFIG:+"--config=$INPUT_CONFIG"})
flags=("--fail-on=${INPUT_FAIL_ON:-error}" ${INPUT_STRICT:+"--strict=$INPUT_STRICT"} ${INPUT_BASELINE:+"--baseline=$INPUT_BASELINE"})
if [[ -n ${INPUT_CHANGED_SINCE:-} ]]; then
  have_commit "$INPUT_CHANGED_SINCE" || true # skilllint says what is wrong
  flags+=("--changed-since=$INPUT_CHANGED_SINCE")
fi
read -r -d '' -a extra <<<"${INPUT_ARGS:-}" || true

# The bash of macOS takes an empty array for an unset variable, hence ${name[@]+...}.
code=0
"$BIN/skilllint" --format=github --output="markdown=$reports/summary.md" --output="sarif=$reports/skilllint.sarif" --output="counts=$reports/counts" \
  "${flags[@]}" ${common[@]+"${common[@]}"} ${extra[@]+"${extra[@]}"} "${paths[@]}" || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"
if [[ ! -s $reports/counts ]]; then
  [[ $code -eq 0 ]] || echo "::error title=skilllint::skilllint did not finish; the log says why."
  exit 0
fi
cat "$reports/counts" >>"$GITHUB_OUTPUT"
echo "sarif-file=$reports/skilllint.sarif" >>"$GITHUB_OUTPUT"

since=${INPUT_CHANGED_SINCE:-${BASE:-}}
if [[ -n $since ]] && have_commit "$since"; then
  common+=("--changed-since=$since")
fi
{
  cat "$reports/summary.md"
  echo
  "$BIN/skilllint" tokens --format=markdown ${common[@]+"${common[@]}"} "${paths[@]}" || true
} >>"$GITHUB_STEP_SUMMARY"
