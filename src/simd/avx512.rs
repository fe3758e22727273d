//! The vector operations on AVX-512 with VBMI2: 64 lanes.

#[cfg(not(feature = "avx512-model"))]
use core::arch::x86_64::*;
use core::ops::Not;

#[cfg(feature = "avx512-model")]
use super::avx512_model::*;
use super::vector::{Mask, Simd, Vector, bit_operators, low_bits};

/// Runs intrinsics that touch only registers.
macro_rules! op {
    ($intrinsics:expr) => {
        // SAFETY: the values of this module exist only after `Avx512::new`.
        unsafe { $intrinsics }
    };
}

/// Gives lane `n` of one vector to the even bytes of number `n`, and that of another to the odd.
const SPREAD: [u8; 64] = {
    let mut order = [0; 64];
    let mut byte = 0;
    while byte < 64 {
        order[byte] = (byte / 4 + byte % 2 * 64) as u8;
        byte += 1;
    }
    order
};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

#[derive(Clone, Copy)]
pub(crate) struct Bytes(__m512i);

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__mmask64);

bit_operators!(Bytes, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);
bit_operators!(Lanes, _kand_mask64, _kor_mask64, _kxor_mask64);

impl Avx512 {
    /// # Safety
    /// The processor must have the features that `cpuid::has_avx512` tests.
    #[inline(always)]
    pub(crate) unsafe fn new() -> Self {
        Self(())
    }
}

impl Simd for Avx512 {
    const WIDTH: usize = 64;
    const WIDE_LOOKUP: bool = true;

    type Vector = Bytes;
    type Mask = Lanes;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        Bytes(op!(_mm512_set1_epi8(byte as i8)))
    }

    #[inline(always)]
    fn splat_pair(self, pair: [u8; 2]) -> Bytes {
        Bytes(op!(_mm512_set1_epi16(i16::from_le_bytes(pair))))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: the slice is cut to the 64 bytes that are read.
        Bytes(unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_padded(self, bytes: &[u8]) -> Bytes {
        // SAFETY: only lanes inside the slice are read.
        Bytes(unsafe { _mm512_maskz_loadu_epi8(low_bits(bytes.len()), bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Lanes {
        Lanes(bits)
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], offset: usize) {
        op!(_mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(offset).cast()))
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, _: usize, below: usize) -> usize {
        op!(_pdep_u64(1 << (below % 64), bits)).trailing_zeros() as usize
    }
}

impl Bytes {
    #[inline(always)]
    fn simd(self) -> Avx512 {
        Avx512(())
    }

    /// The lanes in `keep`, at the front. Compressing straight to memory is microcoded on Zen 4,
    /// and the zeroing form there waits for whatever its destination held.
    #[inline(always)]
    fn compressed(self, keep: u64) -> Self {
        Self(op!(_mm512_mask_compress_epi8(self.0, keep, self.0)))
    }

    #[inline(always)]
    fn repeated(self, table: &[u8; 16]) -> __m512i {
        // SAFETY: the table has the 16 bytes that are read.
        unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())) }
    }
}

impl Vector for Bytes {
    type Mask = Lanes;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(op!(_mm512_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(op!(_mm512_sub_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(op!(_mm512_subs_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(op!(_mm512_min_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(op!(_mm512_max_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(op!(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
            & self.simd().splat(0xFF << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(op!(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
            & self.simd().splat(0xFF >> bits)
    }

    #[inline(always)]
    fn eq(self, other: Self) -> Lanes {
        Lanes(op!(_mm512_cmpeq_epi8_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Lanes {
        Lanes(op!(_mm512_cmplt_epu8_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn lt_signed(self, other: Self) -> Lanes {
        Lanes(op!(_mm512_cmplt_epi8_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn test(self, other: Self) -> Lanes {
        Lanes(op!(_mm512_test_epi8_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn high_bits(self) -> u64 {
        op!(_mm512_movepi8_mask(self.0))
    }

    #[inline(always)]
    fn is_ascii(self) -> bool {
        self.high_bits() == 0
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        op!(_mm512_test_epi32_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn lookup16(self, table: &[u8; 16]) -> Self {
        Self(op!(_mm512_shuffle_epi8(self.repeated(table), self.0)))
    }

    #[inline(always)]
    fn lookup_low_nibble(self, table: &[u8; 16]) -> Self {
        // With the table repeated, bits 4 and 5 of the index make no difference.
        Self(op!(_mm512_permutexvar_epi8(self.0, self.repeated(table))))
    }

    #[inline(always)]
    fn lookup_high_nibble(self, table: &[u8; 16]) -> Self {
        Self(op!(_mm512_srli_epi16::<4>(self.0))).lookup_low_nibble(table)
    }

    #[inline(always)]
    fn lookup64(self, table: &[u8; 64]) -> Self {
        Self(op!(_mm512_permutexvar_epi8(self.0, self.simd().load(table).0)))
    }

    #[inline(always)]
    fn lookup128(self, table: &[u8; 128]) -> Self {
        let (low, high) = (self.simd().load(table), self.simd().load(&table[64..]));
        Self(op!(_mm512_permutex2var_epi8(low.0, self.0, high.0)))
    }

    #[inline(always)]
    fn earlier(self, distance: usize, previous: Self) -> Self {
        let behind = op!(_mm512_alignr_epi64::<6>(self.0, previous.0));
        Self(match distance {
            1 => op!(_mm512_alignr_epi8::<15>(self.0, behind)),
            2 => op!(_mm512_alignr_epi8::<14>(self.0, behind)),
            _ => op!(_mm512_alignr_epi8::<13>(self.0, behind)),
        })
    }

    #[inline(always)]
    fn later(self, distance: usize, next: Self) -> Self {
        let ahead = op!(_mm512_alignr_epi64::<2>(next.0, self.0));
        Self(match distance {
            1 => op!(_mm512_alignr_epi8::<1>(ahead, self.0)),
            2 => op!(_mm512_alignr_epi8::<2>(ahead, self.0)),
            _ => op!(_mm512_alignr_epi8::<3>(ahead, self.0)),
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        // Unpacking works within each 16 bytes, so the two halves are dealt out first.
        let deal = op!(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7));
        let left = op!(_mm512_permutexvar_epi64(deal, self.0));
        let right = op!(_mm512_permutexvar_epi64(deal, other.0));
        (Self(op!(_mm512_unpacklo_epi8(left, right))), Self(op!(_mm512_unpackhi_epi8(left, right))))
    }

    #[inline(always)]
    fn store(self, room: &mut [u8]) {
        // SAFETY: the slice is cut to the 64 bytes that are written.
        unsafe { _mm512_storeu_si512(room[..64].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_partial(self, room: &mut [u8]) {
        // SAFETY: only lanes inside the slice are written.
        unsafe { _mm512_mask_storeu_epi8(room.as_mut_ptr().cast(), low_bits(room.len()), self.0) }
    }

    #[inline(always)]
    fn store_compressed(self, keep: u64, room: &mut [u8]) -> usize {
        let packed = self.compressed(keep);
        if room.len() >= 64 {
            packed.store(room)
        } else {
            packed.store_partial(room)
        }
        keep.count_ones() as usize
    }

    #[inline(always)]
    fn store_pairs(self, seconds: Self, paired: u64, room: &mut [u8]) -> usize {
        const FIRSTS: u64 = 0x5555_5555_5555_5555;
        let (front, back) = self.zip(seconds);
        let len = front.store_compressed(op!(_pdep_u64(paired, FIRSTS)) | !FIRSTS, &mut room[..64]);
        let keep = op!(_pdep_u64(paired >> 32, FIRSTS)) | !FIRSTS;
        len + back.store_compressed(keep, &mut room[len..len + 64])
    }

    #[inline(always)]
    fn store_numbers(self, middle: Self, top: Option<Self>, keep: u64, room: &mut [u32]) -> usize {
        const LOW_HALVES: Lanes = Lanes(0x3333_3333_3333_3333);
        const THIRD_BYTES: Lanes = Lanes(0x4444_4444_4444_4444);
        let (simd, room) = (self.simd(), room[..64].as_mut_ptr());
        let (low, middle) = (self.compressed(keep).0, middle.compressed(keep).0);
        for start in (0..64).step_by(16) {
            let order = simd.load(&SPREAD).add(simd.splat(start)).0;
            let mut numbers =
                LOW_HALVES.keep(Self(op!(_mm512_permutex2var_epi8(low, order, middle))));
            if let Some(top) = top {
                let top = op!(_mm512_permutexvar_epi8(order, top.compressed(keep).0));
                numbers = THIRD_BYTES.select(Self(top), numbers);
            }
            // SAFETY: 16 numbers are written, and `start` is at most 48 in a room of 64.
            unsafe { _mm512_storeu_si512(room.add(start.into()).cast(), numbers.0) }
        }
        keep.count_ones() as usize
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Mask for Lanes {
    type Vector = Bytes;

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, other: Bytes) -> Bytes {
        Bytes(op!(_mm512_mask_blend_epi8(self.0, other.0, chosen.0)))
    }

    #[inline(always)]
    fn keep(self, chosen: Bytes) -> Bytes {
        Bytes(op!(_mm512_maskz_mov_epi8(self.0, chosen.0)))
    }
}
