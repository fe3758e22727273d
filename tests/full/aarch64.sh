#!/usr/bin/env bash
# NEON, under qemu: the sealed library gives this machine's results, and each kernel equals its twin.
# needs: gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
# builds: lib
source tests/support/shell.sh
[[ $(uname -m) != aarch64 ]] || skip "this is an aarch64 machine, where make test covers NEON"
source tests/support/cargo.sh
source tests/support/platform.sh

tools/cargo-aarch64 --version
CARGO_TARGET_DIR=target/aarch64 make lib CARGO=tools/cargo-aarch64 TARGET=aarch64-unknown-linux-gnu \
    CC=aarch64-linux-gnu-gcc DIST=dist/aarch64
CC=aarch64-linux-gnu-gcc compile_workload "$WORK/workload" -static dist/aarch64/libu8x.a
expect_native_results neon qemu-aarch64 -cpu cortex-a72 "$WORK/workload"

run_twin_tests tools/cargo-aarch64
