# Fails when the newest release of a client no longer does what lint/client says.
name: Real clients

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 150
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
      - name: Let the test make a network namespace without root
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: go test -tags record -timeout 40m ./lint/client -run TestRealClients -newest
      - run: go test -tags record -timeout 40m ./lint/client -run TestRealHomes -newest
      - run: go test -tags record -timeout 60m ./lint/client -run TestRealInstallers -newest
