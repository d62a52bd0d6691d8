# shellcheck shell=bash
# Paths and messages shared by the scripts.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
php_config=${PHP_CONFIG:-php-config}

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
}

take_no_arguments() {
    case ${1:-} in
        '') ;;
        -h | --help) usage && exit ;;
        *) die "unknown argument '$1'; try --help" ;;
    esac
}

# Prints a short name for standard input.
digest() {
    cksum | cut -d ' ' -f 1
}

# Prints the folder for downloaded tools, which all checkouts share.
cache_dir() {
    echo "${XDG_CACHE_HOME:-${HOME:?set HOME or XDG_CACHE_HOME}/.cache}/packed"
}

# Prints the folder for everything that is built from this checkout.
build_root() {
    local dir=${PACKED_BUILD_DIR:-$(cache_dir)/$(digest <<<"$root")}
    [[ $dir == /* ]] || dir=$PWD/$dir
    echo "$dir"
}

php_binary() {
    "$php_config" --php-binary
}

# Prints the phpize that belongs to the chosen php-config, such as phpize8.3 for php-config8.3.
phpize_binary() {
    local path name
    path=$(command -v "$php_config")
    name=${path##*/}
    echo "$(cd "${path%/*}" && pwd)/${name/php-config/phpize}"
}

# Prints the project's files that match the given patterns, committed or not.
project_files() {
    git ls-files --cached --others --exclude-standard -- "$@" | LC_ALL=C sort -u
}

warning_flags=(-Wall -Wextra -Wno-unused-parameter)
# For test programs without PHP: the flags of config.m4 that bear on results, and the usual warnings.
# shellcheck disable=SC2034 # used by the scripts that source this file
standalone_flags=(-std=gnu11 -ftree-vectorize -ffp-contract=off "-I$root/ext_src" "${warning_flags[@]}" -Werror)
# For linking tests/Kernels, where check_depth_limit.c intercepts the radix sorts.
# shellcheck disable=SC2034 # used by the scripts that source this file
kernel_driver_libs=(-lm '-Wl,--wrap=pk_radix_sort_int32,--wrap=pk_radix_sort_int64')
