name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems at least as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build and smoke-test on a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs -a packaging/linux-packages.txt sudo apt-get install -y --no-install-recommends
          xvfb-run -a python packaging/build.py
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress -y
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: multiling-annotator-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
