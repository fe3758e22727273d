#!/usr/bin/env bash
# The library's machine code uses no instruction beyond those that dispatch tests for. Each
# backend's code is disassembled, then assembled again for a processor with only the features
# that src/simd/cpuid.rs names; everything else must assemble for the first x86-64.
# builds: lib
source tests/support/shell.sh
[[ $(uname -m) == x86_64 ]] || skip "only x86-64 has features to test for"

# The features that the function $1 of cpuid.rs requires, as "+name" in the assembler's spelling.
tested_features() {
    sed -n "/fn $1(/,/^}/s/.*has(leaf([^)]*)\.e.x, \(.*\))/\1/p" src/simd/cpuid.rs | tr -s '| \n' '\n' |
        tr '[:upper:]' '[:lower:]' | sed 's/sse4_/sse4./; s/bmi1/bmi/; s/vbmi2/_&/; s/^/+/' | tr -d '\n'
}

# Writes each instruction to $WORK/BACKEND.s. Jumps are left out, as their targets would not parse.
# encoding_rs brings simdutf8, which tests for its own features.
# XGETBV is run after its own test, and TZCNT is how the compiler spells BSF, which it decodes as.
objdump --disassemble --demangle --no-addresses --no-show-raw-insn "$DIST/libu8x.a" | awk -v work="$WORK" '
    /^<.*>:$/ { backend = /on_avx512|x86::avx512/ ? "avx512" : /on_avx2|x86::(avx|bmi)/ ? "avx2" : "scalar" }
    /^<.*>:$/ && /^<simdutf8::implementation::x86::(sse42|avx2)::/ { backend = "guarded" }
    /^\t/ && !/^\t(j|call|xgetbv|tzcnt)|nop/ { sub(/#.*/, ""); print > (work "/" backend ".s") }'

assembles() { as --64 -march="generic64$2" "$WORK/$1.s" -o "$WORK/code.o"; }

avx2=$(tested_features has_avx2)
avx512=$avx2$(tested_features has_avx512)
assembles scalar "" || fail "code outside the kernels needs more than x86-64"
assembles avx2 "$avx2" || fail "the AVX2 kernels need more than $avx2"
assembles avx512 "$avx512" || fail "the AVX-512 kernels need more than $avx512"
! assembles avx2 "" 2>/dev/null || fail "found no AVX2 code"
! assembles avx512 "$avx2" 2>/dev/null || fail "found no AVX-512 code"

# An intrinsic is left as a function when its caller lacks the instruction set: right, but very slow.
expect_equal "$(readelf -sW --demangle "$DIST/libu8x.a" | grep -o 'core_arch::x86.*::_mm.*')" "" "intrinsics that were not inlined"
