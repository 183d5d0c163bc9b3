# shellcheck shell=bash
# What lint.sh needs from git. $checkout is the repository that is linted.

repo() { GIT_TERMINAL_PROMPT=0 git -C "${checkout:?}" "$@"; }
has_commit() { repo rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null 2>&1; }
is_shallow() { [[ $(repo rev-parse --is-shallow-repository 2>/dev/null) == true ]]; }
fetch() { repo fetch --quiet --no-tags --no-recurse-submodules "$@"; }

# Prints the checkout that is all there is in the workspace, however deep it lies, or else ".".
sole_checkout() (
  shopt -s dotglob nullglob
  entries=(.)
  while [[ ${#entries[@]} -eq 1 && -d ${entries[0]} && ! -L ${entries[0]} ]]; do
    if [[ -e ${entries[0]}/.git ]]; then
      echo "${entries[0]}"
      return
    fi
    entries=("${entries[0]}"/*)
  done
  echo .
)

# Prints the folder that skilllint's paths start from: the workspace's repository, or else that of a path, or else the workspace.
checkout_of() {
  local folder=$1
  [[ -d $folder ]] || folder=$(dirname -- "$folder")
  git rev-parse --show-toplevel 2>/dev/null || git -C "$folder" rev-parse --show-toplevel 2>/dev/null || echo "$GITHUB_WORKSPACE"
}

# Prints the commit that the pull request is laid over. GitHub checks out a merge with the base branch as it is now,
# while the event can name an older commit, and all between the two would count as the pull request's work.
pull_request_base() {
  local first second
  # In a shallow checkout only the raw commit still names its parents.
  { read -r _ && read -r _ first && read -r _ second; } < <(repo cat-file commit HEAD 2>/dev/null) || true
  if [[ -n ${PULL_HEAD:-} && ${second:-} == "$PULL_HEAD" ]]; then
    echo "$first"
  else
    echo "${PULL_BASE:-}"
  fi
}

# A checkout is one commit deep unless the workflow asks for more.
# This fetches a full hash or an origin/BRANCH, and enough history to see where HEAD branched from it.
fetch_history() {
  local revision=$1 commit depth
  is_shallow || return 0
  if ! has_commit "$revision"; then
    if [[ $revision =~ ^[0-9a-f]{40,64}$ ]]; then
      fetch --depth=1 origin "$revision"
    elif [[ $revision == origin/* ]]; then
      fetch --depth=1 origin "refs/heads/${revision#origin/}:refs/remotes/$revision"
    fi
  fi
  commit=$(repo rev-parse --verify --quiet --end-of-options "$revision^{commit}") || return 0
  for depth in 1 100 10000; do
    repo merge-base "$commit" HEAD >/dev/null && return 0
    fetch --deepen=$depth origin "$commit" "$(repo rev-parse HEAD)" || return 0
  done
}
