# On a tag such as v0.2.0: tests each system, and attaches its program and its wheel to a release.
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
          # With musl, the program runs on any Linux, whatever its C library.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/theorycraft${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo test --workspace --locked
      - run: cargo build --release --locked --target "$TARGET"

      - name: Check that the program has the tag's version, and pack it
        run: |
          test "$("$PROGRAM" --version)" = "theorycraft ${GITHUB_REF_NAME#v}"
          name="theorycraft-$GITHUB_REF_NAME-$TARGET"
          mkdir -p dist "$name"
          cp -r "$PROGRAM" README.md CHANGELOG.md LICENSE-* NOTICE docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar czf "dist/$name.tar.gz" "$name"; fi

      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - name: Hold the wheel to the program
        run: |
          pip install dist/*.whl pytest
          THEORYCRAFT_BINARY="$(python -c 'import os; print(os.path.abspath(os.environ["PROGRAM"]))')" \
            pytest python/tests/test_front_ends.py

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md says what is new, and how to upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
