#!/usr/bin/env bash
# The libraries build unoptimized, with debug information and without the optional areas, and a
# build never takes machine code from an earlier one with other flags.
# builds: lib
source tests/support/shell.sh
source tests/support/platform.sh

export CARGO_TARGET_DIR=target/variants
library=$WORK/dist/libu8x.a
build() { env "${@:2}" make lib DIST="$WORK/dist" FEATURES="$1"; }

build default CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_DEBUG=true
expect_equal "$(symbols "$WORK/dist/libu8x.so")" "$(declared_functions)" "the exports when unoptimized"
compile_workload "$WORK/workload" "$library"
expect_native_results native "$WORK/workload"
address=$(readelf -sW "$WORK/dist/libu8x.so" | awk '$NF == "u8x_strerror" && !seen++ { print $2 }')
[[ $(addr2line -e "$WORK/dist/libu8x.so" "$address") == *src/ffi/errors.rs:* ]] || fail "no debug information"

build ""
expect_equal "$(symbols "$library")" "$(declared_functions)" "the exports without the optional areas"
strip -o "$WORK/stripped.so" "$WORK/dist/libu8x.so"
note "without the optional areas, libu8x.so has $(($(wc -c <"$WORK/stripped.so") / 1024)) KiB, stripped"

if [[ $(uname -m) == x86_64 ]]; then
    cp "$library" "$WORK/plain.a"
    build "" RUSTFLAGS=-Ctarget-cpu=x86-64-v4
    ! cmp -s "$library" "$WORK/plain.a" || fail "other flags gave the same library"
    build ""
    cmp "$library" "$WORK/plain.a" || fail "a plain build kept code from the one before"
fi
