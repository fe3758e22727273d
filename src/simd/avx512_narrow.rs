//! The operations that AVX-512 does better than AVX2 at 32 lanes. They serve tiny strings, for
//! which 64 lanes are only slower. Each is the operation of its name in [`super::vector`].
//!
//! # Safety
//! Every function here needs the features that `cpuid::has_avx512` tests.

use core::arch::x86_64::*;

use super::vector::low_bits;

#[inline(always)]
pub(super) unsafe fn load_padded(bytes: &[u8]) -> __m256i {
    let inside = low_bits(bytes.len()) as u32;
    // SAFETY: only lanes inside the slice are read.
    unsafe { _mm256_maskz_loadu_epi8(inside, bytes.as_ptr().cast()) }
}

#[inline(always)]
pub(super) unsafe fn store_partial(bytes: __m256i, room: &mut [u8]) {
    let inside = low_bits(room.len()) as u32;
    // SAFETY: only lanes inside the slice are written.
    unsafe { _mm256_mask_storeu_epi8(room.as_mut_ptr().cast(), inside, bytes) }
}

/// PDEP takes hundreds of cycles on Zen 2, but is quick wherever there is AVX-512.
#[inline(always)]
pub(super) unsafe fn nth_bit(bits: u64, below: usize) -> usize {
    // SAFETY: the caller vouches for the features.
    unsafe { _pdep_u64(1 << (below % 64), bits) }.trailing_zeros() as usize
}

#[inline(always)]
pub(super) unsafe fn lookup64(bytes: __m256i, [low, high]: [__m256i; 2]) -> __m256i {
    // SAFETY: the caller vouches for the features.
    unsafe { _mm256_permutex2var_epi8(low, bytes, high) }
}

/// With the table there twice, bit 4 of the index makes no difference.
#[inline(always)]
pub(super) unsafe fn lookup_low_nibble(bytes: __m256i, table_twice: __m256i) -> __m256i {
    // SAFETY: the caller vouches for the features.
    unsafe { _mm256_permutexvar_epi8(bytes, table_twice) }
}

#[inline(always)]
pub(super) unsafe fn lookup_high_nibble(bytes: __m256i, table_twice: __m256i) -> __m256i {
    // SAFETY: the caller vouches for the features.
    unsafe { lookup_low_nibble(_mm256_srli_epi16::<4>(bytes), table_twice) }
}

#[inline(always)]
pub(super) unsafe fn compressed(bytes: __m256i, keep: u32) -> __m256i {
    // SAFETY: it touches no memory.
    unsafe { _mm256_mask_compress_epi8(bytes, keep, bytes) }
}

#[inline(always)]
pub(super) unsafe fn store_pairs(
    firsts: __m256i,
    seconds: __m256i,
    paired: u32,
    room: &mut [u8],
) -> usize {
    const FIRSTS: u64 = 0x5555_5555_5555_5555;
    let room = room[..64].as_mut_ptr();
    // SAFETY: the room was cut to the 64 bytes that are written.
    unsafe {
        let seconds = _mm512_slli_epi16::<8>(_mm512_cvtepu8_epi16(seconds));
        let pairs = _mm512_or_si512(_mm512_cvtepu8_epi16(firsts), seconds);
        let keep = _pdep_u64(paired.into(), FIRSTS) | !FIRSTS;
        _mm512_storeu_si512(room.cast(), _mm512_mask_compress_epi8(pairs, keep, pairs));
    }
    32 + paired.count_ones() as usize
}
