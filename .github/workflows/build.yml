name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  GODOT_RELEASE: 4.6.3-stable

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  library:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # A Linux library runs on any C library at least as new as that of its builder.
        include:
          - { platform: linux-x86_64, runner: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm, targets: aarch64-unknown-linux-gnu }
          - { platform: windows-x86_64, runner: windows-2022, targets: x86_64-pc-windows-msvc }
          - { platform: macos, runner: macos-15, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
          - { platform: android-arm64, runner: ubuntu-24.04, targets: aarch64-linux-android }
          - { platform: android-x86_64, runner: ubuntu-24.04, targets: x86_64-linux-android }
          - platform: web
            runner: ubuntu-24.04
            targets: wasm32-unknown-emscripten
            toolchain: nightly-2026-01-15
    # The web support of godot-rust is experimental, and must not hold back the rest.
    continue-on-error: ${{ matrix.platform == 'web' }}
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.toolchain || 'stable' }}
      # A player need not have Microsoft's C runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal --component rust-src --target ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - name: Use the NDK's linker
        if: startsWith(matrix.platform, 'android')
        env:
          TARGET: ${{ matrix.targets }}
        run: |
          prefix=CARGO_TARGET_$(echo "$TARGET" | tr 'a-z-' 'A-Z_')
          {
            echo "${prefix}_LINKER=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/${TARGET}24-clang"
            echo "${prefix}_RUSTFLAGS=-Clink-arg=-Wl,-z,max-page-size=16384"
          } >>"$GITHUB_ENV"
      - uses: mymindstorm/setup-emsdk@v14
        if: matrix.platform == 'web'
        with:
          version: 3.1.74
      - run: cargo xtask build --platform ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: addons/cozy_physics/bin/
          if-no-files-found: error

  package:
    needs: library
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v5
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/cozy_physics/bin
      - run: cargo xtask package --no-build
      - name: Get the export template
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --location --silent --show-error --output templates.zip \
            "https://github.com/godotengine/godot/releases/download/$GODOT_RELEASE/Godot_v${GODOT_RELEASE}_export_templates.tpz"
          unzip -j templates.zip templates/linux_release.x86_64
      - run: cargo xtask try-package
        env:
          GODOT_TEMPLATE: ${{ runner.temp }}/linux_release.x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: cozy_physics
          path: dist/cozy_physics.zip
