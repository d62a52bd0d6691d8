# shellcheck shell=bash
# A Python with the tools that Arrow files are checked against. Source common.sh and other_phps.sh first.

install_arrow_tools() {
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge \
        python=3.13 pyarrow-core=25 pandas=3 polars=1 python-duckdb=1.5
}

arrow_python() {
    local prefix
    prefix=$(installed_folder arrow-tools-25 install_arrow_tools)
    echo "$prefix/bin/python"
}
