# This has been checked with actionlint, but has not been run.
# A tag gets a draft release with an archive for each system. Nothing is signed.
name: Program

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux program needs a glibc as new as its builder's, so these are built on an older one.
          - { name: linux-x86_64, os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { name: linux-arm64, os: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { name: macos-arm64, os: macos-15 }
          - { name: macos-x86_64, os: macos-15-intel }
          - { name: windows-x86_64, os: windows-2025 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      FOLDER: tiltlab-${{ matrix.name }}
      # Or Windows would need the Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y libasound2-dev libudev-dev
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 install --path . --locked --features sound,gamepad --root built
      - name: Run the program
        run: built/bin/tiltlab simulate race --seconds 1 --every 1
      - name: Pack it with its manual
        run: |
          mkdir dist "$FOLDER"
          cp -R built/bin/* ./*.md docs "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: tiltlab-${{ matrix.name }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
