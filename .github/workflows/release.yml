# Pushing a tag such as v0.2.0 builds the binaries, and drafts a release with them.
name: Release
on:
  push:
    tags: ["v*"]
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
          # A binary needs as new a C library as it was built with, so these are built on Debian 12.
          - { os: ubuntu-24.04, container: "rust:bookworm", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "rust:bookworm", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - run: scripts/try-binary.sh built/bin
      - name: Pack
        run: |
          test "v$(built/bin/glogc --version | cut -d ' ' -f 2 | tr -d '\r')" = "$GITHUB_REF_NAME"
          name="glogc-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -r built/bin/* README.md LICENSE-* CHANGELOG.md docs examples content languages schemas templates "$name"
          node scripts/notices.js glogc "$TARGET" >"$name/NOTICES.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "archives/$name.zip" "$name"; else tar czf "archives/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives/*
  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum glogc-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag glogc-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
