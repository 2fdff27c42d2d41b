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

  # The quick tests on the other desktops, and on each Godot that the README promises.
  quick:
    name: ${{ matrix.runner }}, Godot ${{ matrix.godot }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, godot: 4.6.3-stable }
          - { runner: macos-15, godot: 4.6.3-stable }
          - { runner: ubuntu-24.04-arm, godot: 4.6.3-stable }
          - { runner: ubuntu-24.04, godot: 4.4.1-stable }
          - { runner: ubuntu-24.04, godot: 4.5.1-stable }
          - { runner: ubuntu-24.04, godot: 4.7-stable }
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - name: Get another Godot than the task runner's own
        if: matrix.godot != env.GODOT_RELEASE
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ matrix.godot }}
        run: |
          program=Godot_v${VERSION}_linux.x86_64
          gh release download "$VERSION" --repo godotengine/godot --pattern "$program.zip"
          unzip "$program.zip"
          echo "GODOT=$PWD/$program" >>"$GITHUB_ENV"
      - run: cargo xtask test --quick

  library:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04, targets: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, runner: ubuntu-24.04, targets: aarch64-unknown-linux-gnu }
          - { platform: windows-x86_64, runner: windows-2022, targets: x86_64-pc-windows-msvc }
          - { platform: windows-arm64, runner: windows-2022, targets: aarch64-pc-windows-msvc }
          - { platform: macos, runner: macos-15, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
          - { platform: ios, runner: macos-15, targets: aarch64-apple-ios }
          - { platform: android-arm64, runner: ubuntu-24.04, targets: aarch64-linux-android }
          - { platform: android-x86_64, runner: ubuntu-24.04, targets: x86_64-linux-android }
          - { platform: web, runner: ubuntu-24.04, targets: wasm32-unknown-emscripten }
          - { platform: web-nothreads, runner: ubuntu-24.04, targets: wasm32-unknown-emscripten }
    env:
      # The web's flags are unstable, so the compiler is pinned.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal --component rust-src --target ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - name: Install Zig's linker
        if: startsWith(matrix.platform, 'linux')
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install ziglang cargo-zigbuild
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - uses: mymindstorm/setup-emsdk@v14
        if: startsWith(matrix.platform, 'web')
        with:
          version: 4.0.9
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
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "$GODOT_RELEASE" --repo godotengine/godot --pattern '*stable_export_templates.tpz'
          unzip -j ./*.tpz templates/linux_release.x86_64
      - run: cargo xtask try-package
        env:
          GODOT_TEMPLATE: ${{ runner.temp }}/linux_release.x86_64
      - name: Compile the C# classes against Godot's own
        working-directory: ${{ runner.temp }}
        run: |
          dotnet new classlib --name Game --framework net8.0
          unzip "$GITHUB_WORKSPACE/dist/cozy_physics.zip" '*.cs' -d Game
          dotnet add Game package GodotSharp --version 4.4.1
          dotnet build Game -warnaserror
      - uses: actions/upload-artifact@v4
        with:
          name: cozy_physics
          path: |
            dist/cozy_physics.zip
            dist/SHA256SUMS

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, quick, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: cozy_physics
      - run: unzip -j cozy_physics.zip '*/THIRD_PARTY_NOTICES.txt'
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes cozy_physics.zip SHA256SUMS THIRD_PARTY_NOTICES.txt
        env:
          GH_TOKEN: ${{ github.token }}
