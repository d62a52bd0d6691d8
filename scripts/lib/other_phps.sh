# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets root and php_config
# The PHPs that CI runs beside the system's, kept in the cache folder.
# Source common.sh, packages.sh and debian.sh first.

# Prints the cache folder named $1. Unless it is complete, the command after that first installs into it.
# Not cached_folder, because an installed PHP knows its own path and cannot be moved.
installed_folder() (
    folder=$(cache_dir)/$1
    shift
    mkdir -p "$(cache_dir)"
    exec 9>"$folder.lock"
    flock 9
    if [[ ! -f $folder/installed ]]; then
        rm -rf --one-file-system "$folder"
        # In the background, where a failing step ends it even though the caller is a command substitution.
        (set -e && "$@" "$folder") >"$folder.log" 2>&1 &
        wait $! || die "could not install $folder: $(tail -n 30 "$folder.log")"
        touch "$folder/installed"
    fi
    echo "$folder"
)

install_conda_php() {
    micromamba create --yes --quiet --prefix "$2" --channel conda-forge "php=$1"
}

# Prints the prefix of conda-forge's PHP of version $1.
conda_php() {
    have micromamba || die "micromamba is needed to install PHP $1"
    installed_folder "conda-php-$1" install_conda_php "$1"
}

# The extensions are those that the tests use.
build_zts_php() {
    local source_dir
    source_dir=$(php_source_dir)
    mkdir -p "$1/objects"
    cd "$1/objects"
    "$source_dir/configure" --prefix="$1" --enable-zts --enable-debug --enable-embed \
        --disable-all --disable-cgi --disable-phpdbg --disable-mbregex --without-pear \
        --enable-{ctype,dom,filter,mbstring,opcache,pcntl,posix,tokenizer,xml,xmlwriter} --with-{ffi,libxml,zlib}
    make -j "$(getconf _NPROCESSORS_ONLN)" EXTRA_CFLAGS=-g1
    make install
    rm -rf "$1/objects"
}

# Prints the prefix of a thread-safe debug build of the system's PHP version.
zts_php() {
    require_packages build suite zts
    installed_folder "$(debian_php)-zts" build_zts_php
}

# LD_PRELOAD would do the same, but also to every other program that the tests start.
link_php_with_asan() {
    mkdir -p "$1/bin"
    cc -shared -fPIC -o "$1/host.so" "$root/tests/Support/sanitizer_host.c"
    patchelf --add-needed "$(readlink -f "$(cc -print-file-name=libasan.so)")" --output "$1/bin/php" "$(php_binary)"
    patchelf --add-needed "$1/host.so" "$1/bin/php"
    # PHP itself drops cycles at the end of a request, so ASan looks only for leaks that outlive one.
    echo report_memleaks=0 >"$1/leaks.ini"
    ln -s "$(phpize_binary)" "$1/bin/phpize"
    sed "s|^\( *php_binary=\).*|\1$1/bin/php|" "$(command -v "$php_config")" >"$1/bin/php-config"
    chmod +x "$1/bin/php-config"
}

# Prints the prefix of a copy of the system's PHP that runs on ASan's allocator.
sanitized_php() {
    require_packages build sanitize
    installed_folder "asan-php-$(cat "$(php_binary)" "$root/tests/Support/sanitizer_host.c" | digest)" link_php_with_asan
}

bootstrap_debian() {
    debootstrap --variant=minbase "$1" "$2" "$(debian_sources | awk '$1 == "deb-src" { print $2; exit }')"
    # Installing a package there must not start its server.
    printf '#!/bin/sh\nexit 101\n' >"$2/usr/sbin/policy-rc.d"
    chmod +x "$2/usr/sbin/policy-rc.d"
}

# Prints the folder of a minimal installation of the Debian release named $1.
debian_root() {
    ((EUID == 0)) || die "a Debian root can only be made and entered as root"
    require_packages chroot
    installed_folder "debian-$1" bootstrap_debian "$1"
}

# Runs a command in the Debian root $1, at the checkout. Its mounts end with it.
enter_debian_root() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount bash -ec '
        jail=$1 checkout=$2
        shift 2
        for folder in /proc /dev /sys "$checkout"; do
            mkdir -p "$jail$folder"
            mount --rbind "$folder" "$jail$folder"
        done
        cp /etc/resolv.conf /etc/hosts "$jail/etc"
        exec chroot "$jail" env --chdir="$checkout" -u TMPDIR -u XDG_CACHE_HOME -u PACKED_BUILD_DIR \
            -u NODE_EXTRA_CA_CERTS \
            HOME=/root LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin "$@"
    ' - "$1" "$root" "${@:2}"
}
