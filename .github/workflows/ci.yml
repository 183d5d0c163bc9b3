name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      - run: .ci/run
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: "~> v2"
          args: check

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: A good skill passes
        uses: ./
        with:
          paths: testdata/example/skills/timesheets
      - name: The example tree fails
        id: example
        uses: ./
        continue-on-error: true
        with:
          paths: testdata/example
      - name: It failed for its findings
        shell: bash
        env:
          RESULT: ${{ steps.example.outcome }} ${{ steps.example.outputs.errors }} ${{ steps.example.outputs.warnings }}
        run: test "$RESULT" = "failure 3 1"
