#!/usr/bin/env bash
# On a 32-bit and on a big-endian processor, under qemu, the C tour gives this machine's results.
# Rust's core is compiled from source, so that no further target has to be installed.
# needs: gcc-i686-linux-gnu libc6-dev-i386-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross qemu-user
# builds: lib
source tests/support/shell.sh
source tests/support/platform.sh

prefix=$(conda_env rust-src rust=1.94.0 rust-src=1.94.0)
export PATH=$prefix/bin:$PATH CARGO=cargo CARGO_TARGET_DIR=target/other-processors
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core,alloc

for processor in i686 s390x; do
    CC=$processor-linux-gnu-gcc
    make lib TARGET=$processor-unknown-linux-gnu CC=$CC DIST="$WORK/$processor"
    compile_workload "$WORK/workload" -static "$WORK/$processor/libu8x.a"
    expect_native_results scalar "qemu-${processor/i686/i386}" "$WORK/workload"
done
