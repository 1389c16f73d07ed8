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
        include:
          # An app built on Linux can need a glibc as new as its builder's, so this one is old.
          - os: ubuntu-22.04
            command: dist/plumbline/plumbline
          - os: windows-latest
            command: dist/plumbline/plumbline-cli.exe
          - os: macos-latest
            command: dist/Plumbline.app/Contents/MacOS/plumbline
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python build_spec/dev.py build
      - name: Smoke-test the built app's command line and drawing
        env:
          PLUMBLINE: ${{ matrix.command }}
        run: |
          for format in png svg pdf; do
            "$PLUMBLINE" fit resources/samples/mtcars.csv "mpg ~ wt" --plot "build/plot.$format"
            test -s "build/plot.$format"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: plumbline-${{ runner.os }}
          path: dist/plumbline-*
          if-no-files-found: error
