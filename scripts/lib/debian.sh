# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets php_config
# Debian packages that are unpacked into the cache folder and never installed. Source common.sh first.

# Prints "deb" and "deb-src" lines for the mirrors that apt is set to use for this release.
# Source comes from the release proper, as not every mirror carries that of the security updates.
debian_sources() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt's own placeholders
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        awk -v release="$release" '$2 ~ "^" release "(-|$)" { print "deb " $0 } $2 == release { print "deb-src " $0 }' |
        sort -u
}

# Runs apt-get with lists of its own, so that it needs no root and the system's stay as they are.
private_apt() (
    state=$(cache_dir)/apt
    have apt-get || die "apt-get is needed to fetch Debian's packages"
    mkdir -p "$state/lists/partial" "$state/cache" "$state/none"
    exec 9>"$state/lock"
    flock 9
    debian_sources >"$state/sources.list"
    options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" "$@" >&2
)

# Prints the prefix of Debian's packages for the chosen PHP, such as php8.2.
debian_php() {
    echo "php$("$php_config" --version | cut -d . -f 1,2)"
}

is_debian_php() {
    have dpkg-query && dpkg-query --search "$(php_binary)" >/dev/null 2>&1
}

# Prints the cache folder named $1. If it is missing, the command after that first fills a new one.
cached_folder() {
    local folder work
    folder=$(cache_dir)/$1
    shift
    if [[ ! -d $folder ]]; then
        mkdir -p "$(cache_dir)"
        work=$(mktemp -d "$folder.XXXXXX")
        (cd "$work" && "$@") || {
            rm -rf "$work"
            die "could not fill $folder"
        }
        # Another run may have got there first.
        mv -T "$work" "$folder" 2>/dev/null || rm -rf "$work"
    fi
    echo "$folder"
}

unpack_debuggers() {
    local package
    say "Fetching Xdebug and pcov"
    private_apt download "$(debian_php)-xdebug" "$(debian_php)-pcov" || return
    for package in ./*.deb; do
        dpkg-deb --extract "$package" . || return
    done
    mv usr/lib/php/*/{xdebug,pcov}.so . && rm -rf ./*.deb etc usr
}

# Prints a folder with xdebug.so and pcov.so. Installed, they would turn the JIT off for every PHP run.
debuggers_dir() {
    cached_folder "$(debian_php)-debuggers" unpack_debuggers
}

unpack_php_source() {
    say "Fetching the source package $(debian_php)"
    private_apt source --download-only --only-source "$(debian_php)" &&
        tar -xf ./*.orig.tar.xz --strip-components=1 &&
        rm "$(debian_php)"_*
}

php_source_dir() {
    cached_folder "$(debian_php)-source" unpack_php_source
}
