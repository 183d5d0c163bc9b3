# always_run, because pre-commit passes no deleted file, and a deletion can break a link.
# require_serial, because two processes could otherwise fix one skill at once.
- id: skilllint
  name: skilllint
  description: Lint the Agent Skills that a commit touches.
  entry: skilllint --pre-commit
  language: golang
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skilllint-fix
  name: skilllint --fix
  description: Repair the Agent Skills that a commit touches, and report what is left.
  entry: skilllint --pre-commit --fix
  language: golang
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
