name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        name:
          - manylinux-x86_64
          - manylinux-aarch64
          - musllinux-x86_64
          - musllinux-aarch64
          - free-threaded-x86_64
          - free-threaded-aarch64
          - windows
          - macos-arm64
          - macos-x86_64
          - source
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python .ci/readme_links.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - run: .ci/wheels ${{ matrix.name }}
      - run: pipx run twine check --strict dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.x"]
        wheel:
          - { name: manylinux-x86_64, os: ubuntu-latest }
          - { name: manylinux-aarch64, os: ubuntu-24.04-arm }
          - { name: windows, os: windows-latest }
          - { name: macos-arm64, os: macos-latest }
          - { name: macos-x86_64, os: macos-15-intel }
        include:
          - { python: "3.14t", wheel: { name: free-threaded-x86_64, os: ubuntu-latest } }
          - { python: "3.14t", wheel: { name: free-threaded-aarch64, os: ubuntu-24.04-arm } }
          - { python: "3.x", wheel: { name: source, os: ubuntu-latest } }
    runs-on: ${{ matrix.wheel.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.wheel.name }}
          path: dist
      - shell: bash
        run: .ci/test-wheel dist/*

  test-lowest:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: manylinux-x86_64
          path: dist
      - run: .ci/test-wheel dist/* lowest

  test-musl:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        wheel:
          - { name: musllinux-x86_64, os: ubuntu-latest }
          - { name: musllinux-aarch64, os: ubuntu-24.04-arm }
    runs-on: ${{ matrix.wheel.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.wheel.name }}
          path: dist
      - run: docker run --rm --volume "$PWD:/src" --workdir /src python:3-alpine .ci/test-wheel dist/*

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, test, test-lowest, test-musl]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: dist
      - name: Check that the tag is the version
        run: test -f "dist/minokit-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Attach the wheels to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*.whl dist/*.tar.gz
      - uses: pypa/gh-action-pypi-publish@release/v1
