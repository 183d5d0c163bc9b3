#!/usr/bin/env bash
# Makes ./origin, a repository with a pull request, and writes what GitHub says of that to ./event.env.
# The branch `topic` breaks one skill, `main` has since broken another, and `merge` is GitHub's merge of the two.
set -euo pipefail

invoices='my skills/invoices'
# shellcheck disable=SC2016 # the action must not run this name
receipts='$(touch hacked)/receipts'

commit() {
  echo "$2" >>"$1/SKILL.md"
  git add .
  git commit -qm "Change $1"
}

git init -q -b main origin
cd origin
git config uploadpack.allowReachableSHA1InWant true
for skill in "$invoices" "$receipts"; do
  mkdir -p "$skill"
  name=${skill##*/}
  commit "$skill" $'---\n'"name: $name"$'\n'"description: Files the $name by month. Use when the user shares one."$'\n---\n\nSort them.'
done
base=$(git rev-parse HEAD)

git switch -qc topic
commit "$invoices" '[a](gone.md)'
commit "$invoices" 'Keep the originals.'
commit "$invoices" 'Count them.'
git switch -q main
commit "$receipts" '[a](gone.md)'
git switch -qc merge
git merge -q --no-ff -m Merge topic

echo "export PULL_BASE=$base PULL_HEAD=$(git rev-parse topic)" >../event.env
