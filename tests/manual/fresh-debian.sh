#!/usr/bin/env bash
# The README's two commands, on a new Debian root that has only Rust, make and a C compiler. It takes
# a whole `make test` and more, and needs root.
# needs: debootstrap
# builds: dist
source tests/support/shell.sh
source tests/support/debian-root.sh

# Rust is this machine's, with the crates already downloaded.
add_rust
"$CARGO" fetch --locked
cp -a "${CARGO_HOME:-$HOME/.cargo}/registry" "$system/opt/cargo"
tar -xzf "$DIST/u8x-$(project_version).tar.gz" -C "$system/src" --strip-components=1

in_new_system make demo | tee "$WORK/demo.log"
grep 'setup: installing.*php-dev' "$WORK/demo.log" || fail "make demo did not say what it installed"
expect_equal "$(grep -c STRASSE "$WORK/demo.log")" 2 "the number of demos that ran"

in_new_system make test | tee "$WORK/test.log"
note "make test there: $(tail -n 1 "$WORK/test.log")"
