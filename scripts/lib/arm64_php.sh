# shellcheck shell=bash
# Debian's PHP for arm64, unpacked into the cache folder and run by QEMU.
# Source common.sh, packages.sh, debian.sh and other_phps.sh first.

# Unpacks the given packages for arm64 into the folder $1, with the shared libraries that they need.
unpack_for_arm64() (
    system=$1 package=
    shift
    # Lists of its own, and no package counted as installed, so that apt fetches every dependency.
    work=$system.apt
    export APT_CONFIG=$work/apt.conf XDG_CACHE_HOME=$work
    mkdir -p "$work" "$system"
    cd "$work" || exit
    touch status
    cat >apt.conf <<CONFIG
APT::Architecture "arm64";
APT::Architectures { "arm64"; };
Dir::State::status "$work/status";
Dir::Cache::archives "$work";
CONFIG
    private_apt install --download-only --yes --no-install-recommends "$@"
    # Its dependencies are build tools, and this machine's own serve.
    private_apt download "$(debian_php)-dev"
    for package in {lib,php,zlib}*.deb; do
        [[ $package == libperl* ]] || dpkg-deb --extract "$package" "$system"
    done
    rm -rf "$work"
)

# Makes the shell script $1 from standard input.
write_program() {
    { echo '#!/bin/sh' && cat; } >"$1"
    chmod +x "$1"
}

install_arm64_php() {
    local php system=$1/system extension
    php=$(debian_php)
    # The tests call BLAS through Library.
    unpack_for_arm64 "$system" "$php"-{cli,mbstring,xml,igbinary,apcu} lib{ffi,lz4,zstd}-dev libblas3
    ln -s blas/libblas.so.3 "$system/usr/lib/aarch64-linux-gnu"

    mkdir "$1/bin"
    for extension in ctype dom ffi iconv igbinary apcu mbstring phar posix tokenizer xml xmlwriter; do
        echo "extension=$extension"
    done >"$1/php.ini"
    echo memory_limit=-1 >>"$1/php.ini"

    # Without the variables, PHP would read the settings of this machine's PHP.
    # With -0, PHP_BINARY is this script, so child processes start without binfmt_misc.
    write_program "$1/bin/php" <<SCRIPT
export PHPRC="\${PHPRC:-$1/php.ini}" PHP_INI_SCAN_DIR="\${PHP_INI_SCAN_DIR:-}"
exec qemu-aarch64 -L "$system" -0 "$1/bin/php" "$system/usr/bin/$php" "\$@"
SCRIPT
    write_program "$1/bin/cc" <<SCRIPT
exec aarch64-linux-gnu-gcc -idirafter "$system/usr/include/aarch64-linux-gnu" \\
    -L "$system/usr/lib/aarch64-linux-gnu" "\$@"
SCRIPT
    sed -e "s|^prefix=.*|prefix=\"$system/usr\"|" -e "s|^\( *php_binary=\).*|\1\"$1/bin/php\"|" \
        "$system/usr/bin/php-config${php#php}" | write_program "$1/bin/php-config"
    ln -s "$(phpize_binary)" "$1/bin/phpize"
}

# Prints the prefix of the system's PHP version for arm64. Its bin folder also has a C compiler, cc.
arm64_php() {
    require_packages build arm64
    installed_folder "$(debian_php)-for-arm64" install_arm64_php
}
