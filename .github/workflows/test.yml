# Runs the tests that need only Rust and a C compiler on each desktop system. .ci/run has the rest.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal
          rustup default stable
      - name: Run the demo
        run: cargo xtask demo
      # With CI=true a skip would fail, and these machines lack the optional data and Valgrind.
      - name: Test
        run: >
          CI=false cargo xtask test
          unit core world fields movement graphs runtime tactics jobs memory calls shutdown examples docs cli
