# The platforms that .ci/run cannot reach from Debian on x86-64.
name: Other platforms

on: [push, pull_request]

permissions:
  contents: read

env:
  NO_INTERACTION: 1

jobs:
  suite:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: PHP 8.3, runner: ubuntu-24.04, image: 'ubuntu:24.04'}
          - {name: Linux arm64, runner: ubuntu-24.04-arm, image: 'debian:12'}
    runs-on: ${{ matrix.runner }}
    # A bare system, because the runner's own PHP has Xdebug, which turns the JIT off. The script installs the rest.
    container: ${{ matrix.image }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  # The full suite needs Linux with glibc, so these two run the packagers' tests.
  macos:
    name: macOS arm64
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # Not a later PHP, to which Clang gives the tail-call VM, where the compiler is off.
      - run: |
          brew install php@8.4 autoconf pkgconf libffi lz4 zstd
          echo "$(brew --prefix php@8.4)/bin" >>"$GITHUB_PATH"
          echo "PKG_CONFIG_PATH=$(brew --prefix libffi)/lib/pkgconfig" >>"$GITHUB_ENV"
          # PHP's headers include those of PCRE.
          echo "CPPFLAGS=-I$(brew --prefix pcre2)/include" >>"$GITHUB_ENV"
      - run: phpize && ./configure --with-packed-libffi && make -j4
      - run: make test TESTS=--show-diff

  alpine:
    name: Alpine
    runs-on: ubuntu-24.04
    container: php:8.4-cli-alpine
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apk add --no-cache autoconf gcc libffi-dev linux-headers lz4-dev make musl-dev pkgconf zstd-dev
      - run: phpize && ./configure --with-packed-libffi && make -j4
      - run: make test TESTS=--show-diff
