#!/usr/bin/env bash
# The step of action.yml that lints. It succeeds whatever is found, so that the upload can follow; a later step fails.
set -euo pipefail
# shellcheck source=internal/action/git.sh
source "$GITHUB_ACTION_PATH/internal/action/git.sh"

reports=$(mktemp -d "$RUNNER_TEMP/skilllint.XXXXXX")

paths=()
while IFS= read -r path; do
  path=${path%$'\r'}
  [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS:-}"
# Reports give paths from the root of the repository that they are asked about, and the workspace may be above it.
[[ ${paths[*]:-.} != . ]] || paths=("$(sole_checkout)")
checkout=$(checkout_of "${paths[0]}")

changed_since=${INPUT_CHANGED_SINCE:-}
# The push of a new branch has zeros for the commit before it, and then every skill is new.
[[ ! $changed_since =~ ^0{40,64}$ ]] || changed_since=
base=$changed_since
if [[ -z $changed_since || $changed_since == "${PULL_BASE:-}" ]]; then
  base=$(pull_request_base)
fi
fetch_history "$base" || true # skilllint says what is missing

common=(${INPUT_CLIENTS:+"--client=$INPUT_CLIENTS"} ${INPUT_CONFIG:+"--config=$INPUT_CONFIG"})
flags=(
  --format=github
  "--output=markdown=$reports/summary.md" "--output=sarif=$reports/skilllint.sarif" "--output=counts=$reports/counts"
  ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"} ${INPUT_STRICT:+"--strict=$INPUT_STRICT"}
  ${INPUT_BASELINE:+"--baseline=$INPUT_BASELINE"} ${changed_since:+"--changed-since=$base"}
)
read -r -d '' -a extra <<<"${INPUT_ARGS:-}" || true

# The bash of macOS takes an empty array for an unset variable, hence ${name[@]+...}.
code=0
"$BIN/skilllint" "${flags[@]}" ${common[@]+"${common[@]}"} ${extra[@]+"${extra[@]}"} -- "${paths[@]}" || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"
if [[ ! -s $reports/counts ]]; then
  [[ $code -eq 0 ]] || echo "::error title=skilllint::skilllint did not finish; the log says why."
  exit 0
fi
{
  cat "$reports/counts"
  echo "sarif-file=$reports/skilllint.sarif"
  echo "checkout=$checkout"
} >>"$GITHUB_OUTPUT"

if has_commit "$base"; then
  common+=("--changed-since=$base")
fi
{
  cat "$reports/summary.md"
  echo
  "$BIN/skilllint" tokens --format=markdown ${common[@]+"${common[@]}"} -- "${paths[@]}" || true
} >>"$GITHUB_STEP_SUMMARY"
