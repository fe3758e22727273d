#!/usr/bin/env bash
# The extension's configure refuses what cannot work, and `make install` needs no Cargo.
# needs: php-cli php-dev
# builds: lib
source tests/support/shell.sh

# A source tree in which the library has been built.
mkdir "$WORK/u8x" "$WORK/u8x/dist"
project_files | grep -vE '^(bench|docs|fuzz|tests)/' | tar -cf - -T - | tar -xf - -C "$WORK/u8x"
cp -P "$DIST"/libu8x.* "$WORK/u8x/dist"
cd "$WORK/u8x/php-ext"
WARNINGS=no-obsolete phpize >/dev/null

# cargo_of_version VERSION: it tells its version, and fails at anything else.
cargo_of_version() {
    printf '#!/bin/sh\n[ "$*" = --version ] && echo "cargo %s (0 2025-01-01)"\n' "$1" >"$WORK/cargo"
    chmod +x "$WORK/cargo"
}

# expect_refusal MESSAGE_PART OPTION...
expect_refusal() {
    ! ./configure -C CARGO="$WORK/cargo" CFLAGS=-O0 "${@:2}" &>"$WORK/log" || fail "configure did not say: $1"
    grep -F "$1" "$WORK/log" || fail "configure did not say: $1, but $(tail -n 3 "$WORK/log")"
}

cargo_of_version 1.65.0
expect_refusal "is version 1.65.0. Install Rust 1."
expect_refusal "does not hold include/u8x.h" --with-u8x="$WORK"

cargo_of_version 1.100.0
./configure -C CARGO="$WORK/cargo" CFLAGS=-O0 >/dev/null
# The library is there already, so the first make may pass over that step.
make -s U8X_GNU_MAKE=true >/dev/null
make -s install INSTALL_ROOT="$WORK/root" >/dev/null
installed=$WORK/root$(php-config --extension-dir)/u8x.so
expect_equal "$(php -n -d extension="$installed" -r 'echo u8x_strtoupper("ёж");')" ЁЖ "the installed extension's output"
