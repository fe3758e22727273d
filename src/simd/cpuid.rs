//! What an x86-64 processor can run (Intel's manual, volume 1, sections 14.3
//! and 15.2). The features here are those that `dispatch!` enables, and those they imply.

use core::arch::x86_64::{__cpuid_count, _xgetbv, CpuidResult};

// Leaf 1, ECX.
const SSE3: u32 = 1 << 0;
const SSSE3: u32 = 1 << 9;
const FMA: u32 = 1 << 12;
const SSE4_1: u32 = 1 << 19;
const SSE4_2: u32 = 1 << 20;
const POPCNT: u32 = 1 << 23;
const OSXSAVE: u32 = 1 << 27;
const AVX: u32 = 1 << 28;
const F16C: u32 = 1 << 29;
// Leaf 7, EBX.
const BMI1: u32 = 1 << 3;
const AVX2: u32 = 1 << 5;
const BMI2: u32 = 1 << 8;
const AVX512F: u32 = 1 << 16;
const AVX512BW: u32 = 1 << 30;
const AVX512VL: u32 = 1 << 31;
// Leaf 7, ECX.
const AVX512VBMI: u32 = 1 << 1;
const AVX512VBMI2: u32 = 1 << 6;
// Leaf 0x8000_0001, ECX.
const LZCNT: u32 = 1 << 5;
// XCR0: the registers that the operating system saves.
const YMM_STATE: u32 = 0b0000_0110;
const ZMM_STATE: u32 = 0b1110_0110;

pub(super) fn has_avx2() -> bool {
    leaf(0).eax >= 7
        && has(leaf(1).ecx, SSE3 | SSSE3 | SSE4_1 | SSE4_2 | POPCNT | AVX)
        && has(leaf(7).ebx, AVX2 | BMI1 | BMI2)
        && has(leaf(0x8000_0001).ecx, LZCNT)
        && has(saved_state(), YMM_STATE)
}

pub(super) fn has_avx512() -> bool {
    if cfg!(feature = "avx512-model") {
        return has_avx2();
    }
    has_avx2()
        && has(leaf(1).ecx, FMA | F16C)
        && has(leaf(7).ebx, AVX512F | AVX512BW | AVX512VL)
        && has(leaf(7).ecx, AVX512VBMI | AVX512VBMI2)
        && has(saved_state(), ZMM_STATE)
}

fn has(register: u32, features: u32) -> bool {
    register & features == features
}

#[allow(unused_unsafe, reason = "older compilers declare the intrinsic unsafe")]
fn leaf(number: u32) -> CpuidResult {
    // SAFETY: every x86-64 processor has CPUID.
    unsafe { __cpuid_count(number, 0) }
}

fn saved_state() -> u32 {
    if !has(leaf(1).ecx, OSXSAVE) {
        return 0;
    }
    // SAFETY: OSXSAVE says that XGETBV is enabled.
    unsafe { _xgetbv(0) as u32 }
}
