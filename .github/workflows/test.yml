name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo test --locked --workspace --no-fail-fast
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - name: Build and play the starters
        run: cargo test --locked --workspace --test e2e -- --ignored starter --skip board_ --skip sandbox

  check:
    strategy:
      fail-fast: false
      matrix:
        steps: [lint, wheel, c_library targets, firmware bare_metal, crates]
    runs-on: ubuntu-latest
    # Other versions of the compilers and linters warn of other things.
    container:
      image: rust:1.95-bookworm
      # The sanitizers run under `setarch -R`, which Docker's default filter forbids.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: .ci/run ${{ matrix.steps }}
