# Builds the packages of `cargo xtask dist` with binaries for every platform. docs/platforms.md describes them.
name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - target: x86_64-pc-windows-msvc
            runner: windows-latest
          - target: aarch64-apple-darwin
            runner: macos-latest
          - target: x86_64-apple-darwin
            runner: macos-latest
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-latest
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-latest
          - target: aarch64-linux-android
            runner: ubuntu-latest
          - target: armv7-linux-androideabi
            runner: ubuntu-latest
          - target: x86_64-linux-android
            runner: ubuntu-latest
          - target: aarch64-apple-ios
            runner: macos-latest
    env:
      TARGET_TRIPLE: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET_TRIPLE"
          rustup default stable
      - name: Link for an old glibc
        if: endsWith(matrix.target, '-linux-gnu')
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - name: Link with the runner's Android NDK
        if: contains(matrix.target, '-android')
        run: |
          linker=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/${TARGET_TRIPLE/armv7/armv7a}21-clang
          name=${TARGET_TRIPLE//-/_}
          echo "CARGO_TARGET_${name^^}_LINKER=$linker" >> "$GITHUB_ENV"
      - name: Build
        run: cargo xtask binaries binaries --target "$TARGET_TRIPLE"
      - uses: actions/upload-artifact@v4
        with:
          name: binaries-${{ matrix.target }}
          path: binaries
          if-no-files-found: error

  packages:
    needs: binaries
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v5
        with:
          pattern: binaries-*
          merge-multiple: true
          path: binaries
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal
          rustup default stable
      - name: Pack, and fail if a binary is missing
        run: |
          cargo xtask dist packages --from binaries | tee dist.log
          if grep -q '^Missing' dist.log; then exit 1; fi
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packages
          if-no-files-found: error
