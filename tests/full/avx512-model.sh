#!/usr/bin/env bash
# Each kernel equals its twin at 64 lanes, with AVX-512's intrinsics modelled in plain Rust.
# builds:
source tests/support/shell.sh
grep -qw avx2 /proc/cpuinfo || skip "the model needs a processor with AVX2"
source tests/support/cargo.sh

run_twin_tests tools/cargo-avx512-model
! grep 'cannot run.*Avx512' "$WORK/cargo.log" || fail "the model was not used"
note "this is a model: no AVX-512 instruction ran"
