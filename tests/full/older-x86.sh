#!/usr/bin/env bash
# Under qemu, a processor that lacks any one thing that AVX2's kernels use gets the scalar backend,
# and one that has them all gets AVX2. The results stay the same.
# needs: qemu-user
# builds: lib
source tests/support/shell.sh
[[ $(uname -m) == x86_64 ]] || skip "this is not an x86-64 machine"
source tests/support/platform.sh

expect_native_results avx2 qemu-x86_64 -cpu Haswell "$WORK/native"
# BMI1 cannot be taken away alone: under qemu, the C library itself then crashes.
for processor in qemu64 Nehalem SandyBridge Haswell,-{avx,avx2,bmi2,abm,popcnt,xsave}; do
    expect_native_results scalar qemu-x86_64 -cpu "$processor" "$WORK/native"
done
