name: skilllint
description: Lint Agent Skills, annotate the pull request, and show what each skill costs in tokens.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: What to lint, one path on each line.
    default: .
  fail-on:
    description: "The least level that fails the step: error, warning, note or never. It overrides the configuration, where the default is error."
  strict:
    description: true or false, to override `strict` in the configuration.
  clients:
    description: The target clients, separated by commas, to override those that a skill's place implies.
  config:
    description: A configuration file to use for every skill.
  baseline:
    description: A baseline file. Only the findings that are not in it are reported.
  changed-since:
    description: A git revision. Only the skills that have changed since then are linted.
  args:
    description: Further flags, separated by white space, such as `--notes --ignore body-lines`.
  upload-sarif:
    description: Upload the findings to code scanning, which needs the `security-events` write permission.
    default: "false"
  sarif-category:
    description: The category of the upload. Several uploads for one commit each need their own.
    default: skilllint

outputs:
  skills:
    description: How many skills were checked.
    value: ${{ steps.lint.outputs.skills }}
  errors:
    description: How many errors were found.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: How many warnings were found.
    value: ${{ steps.lint.outputs.warnings }}
  notes:
    description: How many notes were found.
    value: ${{ steps.lint.outputs.notes }}
  exit-code:
    description: 0 if nothing reached `fail-on`, 1 if something did, 2 if the run itself failed.
    value: ${{ steps.lint.outputs.exit-code }}
  sarif-file:
    description: The path of the SARIF report.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: source
      name: Identify the source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/action/build.sh" identify

    - id: download
      name: Download the release
      shell: bash
      env:
        BIN: ${{ steps.source.outputs.bin }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/internal/action/download.sh"

    - id: cache
      if: steps.download.outputs.ready != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.source.outputs.bin }}
        key: ${{ steps.source.outputs.key }}

    - id: go
      name: Look for Go
      if: steps.download.outputs.ready != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/action/build.sh" find-go

    # This changes PATH and GOTOOLCHAIN for the caller's later steps, so it is the last resort, and the build undoes it.
    - if: steps.go.outputs.install == 'true'
      uses: actions/setup-go@v7
      with:
        go-version: stable
        cache: false

    - name: Build skilllint
      if: steps.go.outcome == 'success'
      shell: bash
      env:
        BIN: ${{ steps.source.outputs.bin }}
        FOUND_GO: ${{ steps.go.outputs.go }}
        CALLER_GO_DIR: ${{ steps.go.outputs.caller-go-dir }}
        CALLER_GOTOOLCHAIN: ${{ steps.go.outputs.caller-gotoolchain }}
      run: bash "$GITHUB_ACTION_PATH/internal/action/build.sh" build

    # Saved now, since a cache's own closing step does not run in a job that fails.
    - if: steps.go.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.source.outputs.bin }}
        key: ${{ steps.source.outputs.key }}

    - id: lint
      name: Lint
      shell: bash
      env:
        BIN: ${{ steps.source.outputs.bin }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_CLIENTS: ${{ inputs.clients }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/internal/action/lint.sh"

    - if: inputs.upload-sarif == 'true' && steps.lint.outputs.sarif-file != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.lint.outputs.sarif-file }}
        checkout_path: ${{ steps.lint.outputs.checkout }}
        category: ${{ inputs.sarif-category }}

    - name: Pass or fail
      shell: bash
      env:
        EXIT_CODE: ${{ steps.lint.outputs.exit-code }}
      run: exit "$EXIT_CODE"
