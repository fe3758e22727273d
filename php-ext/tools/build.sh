#!/usr/bin/env bash
# Builds the extension outside its source folder against dist/libu8x.a, and prints its path.
#
# Usage: build.sh PHP_CONFIG [OUTPUT_FOLDER]
set -euo pipefail

php_config=${1:?usage: build.sh PHP_CONFIG [OUTPUT_FOLDER]}
root=$(cd "$(dirname "$0")/../.." && pwd)
library=${U8X_LIB:-$root/dist/libu8x.a}

if ! version=$("$php_config" --version); then
    echo "Cannot run $php_config: install PHP's development files (Debian: php-dev)." >&2
    exit 1
fi
if [[ ! -f $library ]]; then
    echo "$library is missing: run make first." >&2
    exit 1
fi

includes=$("$php_config" --include-dir)
folder=${2:-$root/dist/php-$(cut -d. -f1,2 <<<"$version")}
mkdir -p "$folder"
extension=$(cd "$folder" && pwd)/u8x.so

# Two builds of one PHP version can differ in ABI, so the headers used are noted as well.
is_fresh() {
    [[ -f $extension && -f $folder/built-for && $(<"$folder/built-for") == "$includes $version" &&
        -z $(find "$root"/php-ext/*.[ch] "$root/include/u8x.h" "$library" "$0" -newer "$extension") ]]
}

if ! is_fresh; then
    # PHP's function and hook macros declare parameters whether or not they are used.
    # shellcheck disable=SC2086 # CFLAGS and LDFLAGS are lists of words.
    "${CC:-cc}" -std=gnu11 -Wall -Wextra -Werror -Wfatal-errors -Wno-unused-parameter ${CFLAGS:--O2} \
        -D_GNU_SOURCE -DCOMPILE_DL_U8X -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 \
        -isystem "$includes" -isystem "$includes/main" -isystem "$includes/Zend" \
        -isystem "$includes/TSRM" -I"$root/include" \
        -shared -fPIC -fno-plt -fvisibility=hidden "$root"/php-ext/*.c "$library" \
        -Wl,--gc-sections -Wl,--exclude-libs,ALL ${LDFLAGS:-} -o "$extension.new"
    mv "$extension.new" "$extension"
    echo "$includes $version" >"$folder/built-for"
fi
echo "$extension"
