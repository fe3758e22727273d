#!/usr/bin/env bash
# Builds the extension with phpize against dist/libu8x.a, and prints its path. phpize litters the
# folder that it runs in, so it gets one of links to the sources: OUTPUT_FOLDER/build.
#
# Usage: build.sh PHP_CONFIG [OUTPUT_FOLDER]
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
library=${U8X_LIB:-$root/dist/libu8x.a}

if ! php_config=$(command -v "${1:?usage: build.sh PHP_CONFIG [OUTPUT_FOLDER]}"); then
    echo "Cannot run $1: install PHP's development files (Debian: php-dev)." >&2
    exit 1
fi
if [[ ! -f $library ]]; then
    echo "$library is missing: run make first." >&2
    exit 1
fi

version=$("$php_config" --version)
includes=$("$php_config" --includes)
folder=${2:-$(dirname "$library")/php-${version%.*}}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
build=$folder/build
php_config=$(cd "$(dirname "$php_config")" && pwd)/${php_config##*/}
phpize=${php_config%php-config*}phpize${php_config##*php-config}

cd "$root/php-ext"
sources=(config.m4 Makefile.frag ./*.[ch] accelerate/*.[ch])

configure() {
    local source
    rm -rf "$build"
    for source in "${sources[@]}"; do
        mkdir -p "$build/$(dirname "$source")"
        ln -s "$PWD/$source" "$build/$source"
    done
    mkdir -p "$build/prefix/lib"
    ln -s "$root/include" "$build/prefix"
    ln -s "$library" "$build/prefix/lib"
    (cd "$build" && WARNINGS=no-obsolete "$phpize" >/dev/null &&
        CFLAGS=${CFLAGS:--O2} ./configure --with-php-config="$php_config" --with-u8x=prefix >/dev/null)
}

# All that configure's result depends on. Two builds of one PHP version differ in their headers.
settings=$(echo "$version $includes ${CC-} ${CFLAGS-} ${LDFLAGS-} $library ${sources[*]}" && cat config.m4 Makefile.frag)
if [[ ! -f $build/settings || $(<"$build/settings") != "$settings" ]]; then
    configure
    echo "$settings" >"$build/settings"
fi

# PHP's function and hook macros declare parameters whether or not they are used.
warnings="-Wall -Wextra -Werror -Wfatal-errors -Wno-unused-parameter ${includes//-I/-isystem }"
make -s -C "$build" EXTRA_CFLAGS="$warnings" build-modules >/dev/null

# A running PHP keeps the file that it has mapped.
if ! cmp -s "$build/modules/u8x.so" "$folder/u8x.so"; then
    cp "$build/modules/u8x.so" "$folder/u8x.so.new"
    mv "$folder/u8x.so.new" "$folder/u8x.so"
fi
echo "$folder/u8x.so"
