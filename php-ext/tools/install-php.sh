#!/usr/bin/env bash
# Installs one of the PHP builds that the extension is tested on, unless it is there already, and
# prints the path of its php-config. Exits with 77 where the means to install it are missing.
#
# Usage: install-php.sh 7.4 | 8.0 | 8.1 | 8.5 | zts-debug
set -euo pipefail

version=${1:?usage: install-php.sh VERSION}
root=$(cd "$(dirname "$0")/../.." && pwd)

need() {
    command -v "$1" >/dev/null && return
    echo "PHP $version cannot be installed without $1: $2." >&2
    exit 77
}

build_thread_safe_debug() {
    need apt-get "it is built from Debian's source package"
    need php-config "install php-dev"
    need pkg-config "install pkg-config"
    echo "setup: building a thread-safe debug PHP in $prefix" >&2
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    "$root/tools/debian-source" "php$(php-config --version | cut -d. -f1,2)" php
    cd php
    [[ -x configure ]] || ./buildconf --force
    CFLAGS=-O0 CXXFLAGS=-O0 ./configure --quiet --prefix="$prefix" --disable-all --disable-cgi \
        --disable-phpdbg --enable-zts --enable-debug --enable-mbstring --disable-mbregex \
        --enable-intl
    make -s -j"$(nproc)"
    make -s install
}

if [[ $version == zts-debug ]]; then
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/u8x/php-$version
    [[ -x $prefix/bin/php-config ]] || build_thread_safe_debug >&2
else
    prefix=$("$root/tools/conda-env" "php-$version" "php=$version")
fi
echo "$prefix/bin/php-config"
