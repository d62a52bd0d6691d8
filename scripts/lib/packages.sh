# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets php_config
# What each job needs, and how to get it. Source common.sh first.

# Job, Debian package, then a command that succeeds when the need is met. "php-" becomes the
# installed PHP's own prefix, such as "php8.2-", where apt has such a package.
requirements() {
    cat <<'LIST'
build php-cli         have_php
build php-dev         have_php_headers
build gcc             have cc
build libc6-dev       have_c_header stdio.h
build make            have make
build autoconf        have autoconf
build pkg-config      have pkg-config
build libffi-dev      pkg-config --exists libffi
build liblz4-dev      pkg-config --exists liblz4
build libzstd-dev     pkg-config --exists libzstd
build re2c            have re2c
build php-opcache     have_opcache
test  phpunit         have phpunit
test  gcc             have gcc
test  g++             have g++
test  clang           have clang
test  mingw-w64-common test -f /usr/share/mingw-w64/include/windows.h
test  binutils        have readelf
test  tar             have tar
test  sox             have sox
test  tcpdump         have tcpdump
test  protobuf-compiler have protoc
test  midicsv         have midicsv
test  python3-numpy   have_numpy
test  libblas3        have_library libblas.so.3
test  php-mbstring    have_extension mbstring
test  php-xml         have_extension dom
test  php-igbinary    have_peer_extension igbinary
test  php-apcu        have_peer_extension apcu
test  php-tcpdf       test -d /usr/share/php/tcpdf
test  php-font-lib    test -d /usr/share/php/FontLib
test  php-amqplib     test -d /usr/share/php/PhpAmqpLib
test  fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
test  wabt            have wat2wasm
test  nodejs          have node
test  lld             have wasm-ld
test  wasi-libc       clang --target=wasm32-wasi -E -include wasi/api.h -
test  libclang-rt-dev-wasm32 have_wasm_builtins
test  libstb-dev      test -f /usr/include/stb/stb_image.h
test  lz4             have lz4
test  zstd            have zstd
test  xz-utils        have xz
postgres postgresql   postgres_dir
browser chromium      have chromium
package git           have git
package php-pear      have pecl
suite xz-utils        have xz
zts   libxml2-dev     pkg-config --exists libxml-2.0
zts   zlib1g-dev      pkg-config --exists zlib
sanitize patchelf     have patchelf
experimental patchelf have patchelf
chroot debootstrap    have debootstrap
kernels gcc           have gcc
kernels libc6-dev     have_c_header stdio.h
kernels gcc-aarch64-linux-gnu have aarch64-linux-gnu-gcc
kernels libc6-dev-arm64-cross aarch64-linux-gnu-gcc -E -include stdio.h -
kernels qemu-user     have qemu-aarch64
ir    gcc             have gcc
ir    libc6-dev       have_c_header stdio.h
ir    phpunit         have phpunit
ir    wabt            have wasm-validate
ir    binutils-x86-64-linux-gnu have x86_64-linux-gnu-objdump
ir    binutils-aarch64-linux-gnu have aarch64-linux-gnu-objdump
ir    gcc-aarch64-linux-gnu have aarch64-linux-gnu-gcc
ir    libc6-dev-arm64-cross aarch64-linux-gnu-gcc -E -include stdio.h -
ir    qemu-user       have qemu-aarch64
wasm  gcc             have gcc
wasm  libc6-dev       have_c_header stdio.h
wasm  php-cli         have_php
wasm  wabt            have wat2wasm
wasm  xz-utils        have xz
wasm  gcc-aarch64-linux-gnu have aarch64-linux-gnu-gcc
wasm  libc6-dev-arm64-cross aarch64-linux-gnu-gcc -E -include stdio.h -
wasm  qemu-user       have qemu-aarch64
arm64 gcc-aarch64-linux-gnu have aarch64-linux-gnu-gcc
arm64 libc6-dev-arm64-cross aarch64-linux-gnu-gcc -E -include stdio.h -
arm64 qemu-user       have qemu-aarch64
windows gcc           have gcc
windows libc6-dev     have_c_header stdio.h
windows gcc-mingw-w64-x86-64-win32 have x86_64-w64-mingw32-gcc
windows wine64        have_wine
coverage gcovr        have gcovr
fuzz  clang           have clang
fuzz  libclang-rt-dev have_libfuzzer
lint  git             have git
lint  clang-format    have clang-format
lint  clang-tidy      have clang-tidy
lint  shellcheck      have shellcheck
lint  php-codesniffer have phpcs
lint  composer        have composer
lint  unzip           have unzip
lint  php-parser      php_parser_dir
LIST
}

have_php() {
    have "$(php_binary)" || have php
}

have_php_headers() {
    have "$php_config" && have "$(phpize_binary)"
}

have_c_header() {
    cc -E - <<<"#include <$1>"
}

# Where Debian's wine64 has its programs. The wrappers on PATH belong to another package.
wine_dir=/usr/lib/wine

have_wine() {
    [[ -x $wine_dir/wine64 ]]
}

have_libfuzzer() {
    find "$(clang -print-resource-dir)/lib/" -name 'libclang_rt.fuzzer*' | grep .
}

have_wasm_builtins() {
    [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name) ]]
}

# Debian's NumPy serves Debian's Python, which need not be the first on PATH.
have_numpy() {
    "${PACKED_PYTHON:-$(command -v /usr/bin/python3 || echo python3)}" -c 'import numpy'
}

have_library() {
    [[ $(cc -print-file-name="$1") == /* ]]
}

have_extension() {
    "$(php_binary)" -r "exit(extension_loaded('$1') ? 0 : 1);"
}

have_opcache() {
    have_extension 'Zend OPcache' || [[ -f $("$php_config" --extension-dir)/opcache.so ]]
}

# The distribution packages these for its own PHP only, so a chosen PHP may go without.
have_peer_extension() {
    [[ -n ${PHP_CONFIG:-} ]] || have_extension "$1"
}

# Prints the folder of nikic/php-parser's classes.
php_parser_dir() {
    local dir=${PHP_PARSER_DIR:-/usr/share/php/PhpParser}
    [[ -d $dir ]] && echo "$dir"
}

# Prints the folder of PostgreSQL's server programs.
postgres_dir() {
    local dir
    for dir in ${PACKED_POSTGRES_DIR:-/usr/lib/postgresql/*/bin}; do
        [[ -x $dir/initdb ]] && echo "$dir" && return
    done
    return 1
}

# Prints the packages that the given jobs need and this machine lacks.
missing_packages() {
    local job package check
    requirements | while read -r job package check; do
        # shellcheck disable=SC2086 # a command and its arguments
        if [[ " $* " == *" $job "* ]] && ! $check </dev/null >/dev/null 2>&1; then
            echo "$package"
        fi
    done | sort -u
}

# Prints the name under which apt installs a package for the PHP in use.
apt_name() {
    local version
    version=$(php -n -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;' 2>/dev/null) || true
    if [[ $1 == php-* && -n $version ]] && apt-cache show "php$version-${1#php-}" >/dev/null 2>&1; then
        echo "php$version-${1#php-}"
    elif [[ $1 != php-opcache ]]; then # without a PHP yet, php-cli brings opcache along
        echo "$1"
    fi
}

# Installs what the given jobs need, or stops with the list where it cannot.
require_packages() {
    local missing package names=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    missing=$(missing_packages "$@" | xargs)
    [[ -n $missing ]] || return 0

    have apt-get || die "install your system's equivalent of these Debian packages first: $missing"
    if ((EUID != 0)); then
        have sudo || die "install these packages as root first: $missing"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing with apt-get: $missing"
    "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists at hand"
    for package in $missing; do
        package=$(apt_name "$package")
        [[ -z $package ]] || names+=("$package")
    done
    "${apt[@]}" install -y --no-install-recommends "${names[@]}" >&2

    missing=$(missing_packages "$@" | xargs)
    [[ -z $missing ]] || die "still missing for $php_config after the installation: $missing"
}

# Installs PostgreSQL without the cluster that Debian's package would create and start.
require_postgres() (
    [[ -n $(missing_packages postgres) ]] || return 0
    setting=/etc/postgresql-common/createcluster.d/packed.conf as_root=(env)
    ((EUID == 0)) || as_root=(sudo)
    trap '"${as_root[@]}" rm -f "$setting"' EXIT
    "${as_root[@]}" mkdir -p "${setting%/*}"
    "${as_root[@]}" tee "$setting" <<<'create_main_cluster = false' >/dev/null
    require_packages postgres
)
