# shellcheck shell=bash
# A PHP from Debian experimental, unpacked into the cache folder with the libraries of sid that it needs.
# Source common.sh, packages.sh, debian.sh and other_phps.sh first.

# Runs apt-get on sid and experimental, with its state in the folder $1, as if nothing were installed.
experimental_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o "Dir::Etc::SourceParts=$1/none" \
        -o "Dir::State::Lists=$1/lists" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1" \
        -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# Unpacks the packages of the PHP named $1, such as php8.6, into the folder $2.
unpack_experimental_php() {
    local state=$2/apt mirror package
    mirror=$(debian_sources | awk '$1 == "deb-src" { print $2; exit }')
    mkdir -p "$state"/{lists/partial,archives/partial,none}
    touch "$state/status"
    printf 'deb %s %s main\n' "$mirror" sid "$mirror" experimental >"$state/sources.list"
    experimental_apt "$state" update
    experimental_apt "$state" install --yes --download-only --no-install-recommends "$1"-{cli,common,mbstring,readline,xml}
    # Without what it depends on, because the system's tools build the extension.
    (cd "$state/archives" && experimental_apt "$state" download "$1-dev")
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$2"
    done
    rm -rf "$state"
}

install_experimental_php() {
    local php=$2/usr/bin/$1 libraries
    unpack_experimental_php "$1" "$2"
    mkdir "$2/bin"

    # With the loader named in the binary, PHP_BINARY starts a child. An RPATH, unlike a RUNPATH, also serves extensions.
    libraries=$2/usr/lib/$(cc -print-multiarch)
    patchelf --set-interpreter "$libraries/$(basename "$(patchelf --print-interpreter "$php")")" \
        --output "$2/bin/php" "$php"
    patchelf --force-rpath --set-rpath "$libraries" "$2/bin/php"

    sed -e "s|^prefix=.*|prefix=$2/usr|" -e "s|^\( *php_binary=\).*|\1$2/bin/php|" \
        "$2/usr/bin/${1/php/php-config}" >"$2/bin/php-config"
    sed -e "s|^prefix=.*|prefix=$2/usr|" -e 's|^aclocaldir=.*|aclocaldir=/usr/share/aclocal|' \
        "$2/usr/bin/${1/php/phpize}" >"$2/bin/phpize"
    chmod +x "$2"/bin/*

    # PHP looks for this file beside its binary.
    {
        echo "extension_dir=\"$("$2/bin/php-config" --extension-dir)\""
        printf 'extension=%s\n' ctype dom ffi iconv mbstring phar posix tokenizer xml xmlwriter
    } >"$2/bin/php.ini"
}

# Prints the prefix of Debian experimental's PHP of version $1.
experimental_php() {
    require_packages build experimental
    installed_folder "experimental-php-$1" install_experimental_php "php$1"
}
