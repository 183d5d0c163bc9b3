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
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: .ci/run
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: "~> v2"
          args: check

  # .ci/run has run the same on Linux.
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, platform: darwin-arm64 }
          - { os: windows-latest, platform: win32-x64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: go test ./...
      - name: Install the npm packages and lint with them
        env:
          PACKAGES: dist
          PLATFORM: ${{ matrix.platform }}
        run: |
          .ci/package "$PACKAGES" "$PLATFORM"
          node --test internal/npm/install.test.js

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
