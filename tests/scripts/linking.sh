#!/usr/bin/env bash
# The ways in which old programs link: fully static on glibc and musl, before -lm, beside another
# Rust archive, and through dlopen. Threads, chroot and a small stack are under tests/c.
# needs: musl-tools
# builds: lib
source tests/support/shell.sh
source tests/support/platform.sh

compile_workload "$WORK/glibc" -static "$DIST/libu8x.a"
expect_native_results native "$WORK/glibc"

CC=musl-gcc compile_workload "$WORK/musl" -static "$DIST/libu8x.a"
expect_native_results native "$WORK/musl"

compile "$WORK/before-libm" -fno-builtin tests/linking/before-libm.c "$DIST/libu8x.a" -lm
"$WORK/before-libm"

rustc --edition 2024 --crate-type staticlib tests/linking/neighbour.rs -o "$WORK/libneighbour.a"
compile "$WORK/ours-first" tests/linking/neighbour.c "$DIST/libu8x.a" "$WORK/libneighbour.a" -pthread -ldl -lm
compile "$WORK/ours-last" tests/linking/neighbour.c "$WORK/libneighbour.a" "$DIST/libu8x.a" -pthread -ldl -lm
"$WORK/ours-first"
"$WORK/ours-last"

compile "$WORK/dlopen" tests/linking/dlopen.c -ldl
"$WORK/dlopen" "$DIST/libu8x.so.1"
