name: Test and build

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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: |
            pyproject.toml
            packaging/requirements.txt

      - name: Check, test and build
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Get NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - name: Build
        if: runner.os != 'Linux'
        run: python packaging/bootstrap.py build

      - name: Install, self-test and remove the package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          tablekeeper self-test
          sudo apt-get purge -y tablekeeper
      - name: Install, self-test and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Tablekeeper"
          Start-Process (Get-Item dist\*.exe).FullName /S -Wait
          & "$folder\tablekeeper.exe" self-test
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path "$folder\tablekeeper.exe") { throw "The program is still there." }
      - name: Self-test the app in its disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          "$RUNNER_TEMP/image/Tablekeeper.app/Contents/MacOS/tablekeeper" self-test
          hdiutil detach "$RUNNER_TEMP/image"

      - uses: actions/upload-artifact@v4
        with:
          name: tablekeeper-${{ runner.os }}-${{ runner.arch }}
          path: dist/
          if-no-files-found: error
          compression-level: 0

      - name: Test
        if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: python packaging/bootstrap.py test
