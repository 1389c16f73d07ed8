name: Test and build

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
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python build_spec/dev.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        # An app built on Linux can need a glibc as new as its builder's, so this one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python build_spec/dev.py build
      # The command line is tried on all three systems, and the window on Linux.
      - run: python build_spec/dev.py smoke --basetemp build/smoke
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: smoke-${{ runner.os }}
          path: build/smoke/**/last-screen.png
          if-no-files-found: ignore
      - uses: actions/upload-artifact@v4
        with:
          name: plumbline-${{ runner.os }}
          path: dist/plumbline-*
          if-no-files-found: error
