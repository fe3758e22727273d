//! The vector operations on AVX2: 32 lanes.
//!
//! With `VL`, a few of them are taken from [`avx512_narrow`] instead.

use core::arch::x86_64::*;
use core::ops::Not;

use super::avx512_narrow;
use super::shuffles::{COMPRESS, COMPRESS_PAIRS, PAIRS, copy_short, nth_bit_by_halving, read_tiny};
use super::vector::{Mask, Simd, Vector, bit_operators};

/// Runs intrinsics that touch only registers, or under `VL` an operation of [`avx512_narrow`].
macro_rules! op {
    ($intrinsics:expr) => {
        // SAFETY: the values of this module exist only after `Avx2::new`.
        unsafe { $intrinsics }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Avx2<const VL: bool>(());

#[derive(Clone, Copy)]
pub(crate) struct Bytes<const VL: bool>(__m256i);

/// Each lane is all ones or all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<const VL: bool>(__m256i);

bit_operators!(Bytes<VL>, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
bit_operators!(Lanes<VL>, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl<const VL: bool> Avx2<VL> {
    /// # Safety
    /// The processor must have the features that `cpuid::has_avx2` tests, and with `VL` those
    /// of `cpuid::has_avx512`.
    #[inline(always)]
    pub(crate) unsafe fn new() -> Self {
        Self(())
    }
}

impl<const VL: bool> Simd for Avx2<VL> {
    const WIDTH: usize = 32;
    const WIDE_LOOKUP: bool = VL;

    type Vector = Bytes<VL>;
    type Mask = Lanes<VL>;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes<VL> {
        Bytes(op!(_mm256_set1_epi8(byte as i8)))
    }

    #[inline(always)]
    fn splat_pair(self, pair: [u8; 2]) -> Bytes<VL> {
        Bytes(op!(_mm256_set1_epi16(i16::from_le_bytes(pair))))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes<VL> {
        // SAFETY: the slice is cut to the 32 bytes that are read.
        Bytes(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_padded(self, bytes: &[u8]) -> Bytes<VL> {
        if VL {
            return Bytes(op!(avx512_narrow::load_padded(bytes)));
        }
        if bytes.len() >= 32 {
            return self.load(bytes);
        }
        let Some(last_four) = bytes.last_chunk() else {
            return Bytes(op!(_mm256_zextsi128_si256(_mm_cvtsi32_si128(read_tiny(bytes) as i32))));
        };
        // Whole words come by a masked load, and the odd bytes from the last four.
        let positions = op!(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let whole = op!(_mm256_set1_epi32((bytes.len() / 4) as i32));
        // SAFETY: only words wholly inside the slice are read.
        let words = unsafe {
            _mm256_maskload_epi32(bytes.as_ptr().cast(), _mm256_cmpgt_epi32(whole, positions))
        };
        let odd = u64::from(u32::from_le_bytes(*last_four)) >> (32 - bytes.len() % 4 * 8);
        Bytes(words)
            | Lanes(op!(_mm256_cmpeq_epi32(whole, positions)))
                .keep(Bytes(op!(_mm256_set1_epi32(odd as i32))))
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Lanes<VL> {
        const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
        let byte_of_lane = op!(_mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE));
        let bit_of_lane = Bytes(op!(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64)));
        let spread = Bytes(op!(_mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), byte_of_lane)));
        (spread & bit_of_lane).eq(bit_of_lane)
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], offset: usize) {
        op!(_mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(offset).cast()))
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, width: usize, below: usize) -> usize {
        if VL {
            return op!(avx512_narrow::nth_bit(bits, below));
        }
        nth_bit_by_halving(bits, width, below)
    }
}

impl<const VL: bool> Bytes<VL> {
    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        Avx2(()).splat(byte)
    }

    /// The first 16 bytes of `table`, twice.
    #[inline(always)]
    fn repeated(self, table: &[u8]) -> __m256i {
        // SAFETY: the slice is cut to the 16 bytes that are read.
        unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(table[..16].as_ptr().cast())) }
    }

    /// Looks up the low nibbles in the first 16 bytes of `table`.
    #[inline(always)]
    fn shuffle(self, table: &[u8]) -> Self {
        Self(op!(_mm256_shuffle_epi8(self.repeated(table), self.0)))
    }

    /// `set` where bit `bit` of `self` is 1, and `clear` elsewhere.
    #[inline(always)]
    fn pick_by_bit(self, bit: i32, set: Self, clear: Self) -> Self {
        Self(op!(_mm256_blendv_epi8(
            clear.0,
            set.0,
            _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(7 - bit))
        )))
    }

    #[inline(always)]
    fn lookup_quarters(self, table: &[u8]) -> Self {
        if VL {
            let simd = Avx2::<VL>(());
            let (low, high) = (simd.load(table), simd.load(&table[32..]));
            return Self(op!(avx512_narrow::lookup64(self.0, [low.0, high.0])));
        }
        let index = self & self.splat(0x0F);
        let low = self.pick_by_bit(4, index.shuffle(&table[16..]), index.shuffle(table));
        let high = self.pick_by_bit(4, index.shuffle(&table[48..]), index.shuffle(&table[32..]));
        self.pick_by_bit(5, high, low)
    }

    /// As [`Vector::zip`], in four pieces.
    #[inline(always)]
    fn paired_by_eight(self, other: Self) -> [__m128i; 4] {
        let low = op!(_mm256_unpacklo_epi8(self.0, other.0));
        let high = op!(_mm256_unpackhi_epi8(self.0, other.0));
        [
            op!(_mm256_castsi256_si128(low)),
            op!(_mm256_castsi256_si128(high)),
            op!(_mm256_extracti128_si256::<1>(low)),
            op!(_mm256_extracti128_si256::<1>(high)),
        ]
    }

    #[inline(always)]
    fn compress_into(self, keep: u32, room: &mut [u8; 32]) {
        if VL {
            return Self(op!(avx512_narrow::compressed(self.0, keep))).store(room);
        }
        let halves =
            [op!(_mm256_castsi256_si128(self.0)), op!(_mm256_extracti128_si256::<1>(self.0))];
        let mut len = 0;
        for (eighth, choice) in keep.to_le_bytes().into_iter().enumerate() {
            let half = halves[eighth / 2];
            let source = if eighth % 2 == 0 { half } else { op!(_mm_unpackhi_epi64(half, half)) };
            let order = op!(_mm_cvtsi64_si128(i64::from_le_bytes(COMPRESS[usize::from(choice)])));
            let packed = op!(_mm_cvtsi128_si64(_mm_shuffle_epi8(source, order)));
            room[len..len + 8].copy_from_slice(&packed.to_le_bytes());
            len += choice.count_ones() as usize;
        }
    }
}

impl<const VL: bool> Vector for Bytes<VL> {
    type Mask = Lanes<VL>;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(op!(_mm256_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(op!(_mm256_sub_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(op!(_mm256_subs_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(op!(_mm256_min_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(op!(_mm256_max_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(op!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
            & self.splat(0xFF << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(op!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
            & self.splat(0xFF >> bits)
    }

    #[inline(always)]
    fn eq(self, other: Self) -> Lanes<VL> {
        Lanes(op!(_mm256_cmpeq_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Lanes<VL> {
        (self ^ self.splat(0x80)).lt_signed(other ^ self.splat(0x80))
    }

    #[inline(always)]
    fn lt_signed(self, other: Self) -> Lanes<VL> {
        Lanes(op!(_mm256_cmpgt_epi8(other.0, self.0)))
    }

    #[inline(always)]
    fn test(self, other: Self) -> Lanes<VL> {
        !(self & other).eq(self.splat(0))
    }

    #[inline(always)]
    fn high_bits(self) -> u64 {
        u64::from(op!(_mm256_movemask_epi8(self.0)) as u32)
    }

    #[inline(always)]
    fn is_ascii(self) -> bool {
        self.high_bits() == 0
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        op!(_mm256_testz_si256(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn lookup16(self, table: &[u8; 16]) -> Self {
        self.shuffle(table)
    }

    #[inline(always)]
    fn lookup_low_nibble(self, table: &[u8; 16]) -> Self {
        if VL {
            return Self(op!(avx512_narrow::lookup_low_nibble(self.0, self.repeated(table))));
        }
        (self & self.splat(0x0F)).shuffle(table)
    }

    #[inline(always)]
    fn lookup_high_nibble(self, table: &[u8; 16]) -> Self {
        if VL {
            return Self(op!(avx512_narrow::lookup_high_nibble(self.0, self.repeated(table))));
        }
        self.shr(4).shuffle(table)
    }

    #[inline(always)]
    fn lookup64(self, table: &[u8; 64]) -> Self {
        self.lookup_quarters(table)
    }

    #[inline(always)]
    fn lookup128(self, table: &[u8; 128]) -> Self {
        self.pick_by_bit(6, self.lookup_quarters(&table[64..]), self.lookup_quarters(table))
    }

    #[inline(always)]
    fn earlier(self, distance: usize, previous: Self) -> Self {
        let behind = op!(_mm256_permute2x128_si256::<0x21>(previous.0, self.0));
        Self(match distance {
            1 => op!(_mm256_alignr_epi8::<15>(self.0, behind)),
            2 => op!(_mm256_alignr_epi8::<14>(self.0, behind)),
            _ => op!(_mm256_alignr_epi8::<13>(self.0, behind)),
        })
    }

    #[inline(always)]
    fn later(self, distance: usize, next: Self) -> Self {
        let ahead = op!(_mm256_permute2x128_si256::<0x21>(self.0, next.0));
        Self(match distance {
            1 => op!(_mm256_alignr_epi8::<1>(ahead, self.0)),
            2 => op!(_mm256_alignr_epi8::<2>(ahead, self.0)),
            _ => op!(_mm256_alignr_epi8::<3>(ahead, self.0)),
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let low = op!(_mm256_unpacklo_epi8(self.0, other.0));
        let high = op!(_mm256_unpackhi_epi8(self.0, other.0));
        (
            Self(op!(_mm256_permute2x128_si256::<0x20>(low, high))),
            Self(op!(_mm256_permute2x128_si256::<0x31>(low, high))),
        )
    }

    #[inline(always)]
    fn store(self, room: &mut [u8]) {
        // SAFETY: the slice is cut to the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(room[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_partial(self, room: &mut [u8]) {
        if room.len() >= 32 {
            return self.store(room);
        }
        if VL {
            return op!(avx512_narrow::store_partial(self.0, room));
        }
        let mut bytes = [0; 32];
        self.store(&mut bytes);
        copy_short(&bytes, room);
    }

    #[inline(always)]
    fn store_compressed(self, keep: u64, room: &mut [u8]) -> usize {
        if let Some(room) = room.first_chunk_mut() {
            self.compress_into(keep as u32, room);
        } else {
            let mut bytes = [0; 32];
            self.compress_into(keep as u32, &mut bytes);
            copy_short(&bytes, room);
        }
        (keep as u32).count_ones() as usize
    }

    #[inline(always)]
    fn store_pairs(self, seconds: Self, paired: u64, room: &mut [u8]) -> usize {
        if VL {
            return op!(avx512_narrow::store_pairs(self.0, seconds.0, paired as u32, room));
        }
        let (paired, room) = (paired as u32, room[..64].as_mut_ptr());
        for (index, pairs) in self.paired_by_eight(seconds).into_iter().enumerate() {
            let order = &PAIRS[usize::from((paired >> (8 * index)) as u8)];
            let start = 8 * index + (paired & ((1 << (8 * index)) - 1)).count_ones() as usize;
            // SAFETY: `order` has 16 bytes, and `start` is at most 48 in a room of 64.
            unsafe {
                let packed = _mm_shuffle_epi8(pairs, _mm_loadu_si128(order.as_ptr().cast()));
                _mm_storeu_si128(room.add(start).cast(), packed);
            }
        }
        32 + paired.count_ones() as usize
    }

    #[inline(always)]
    fn store_numbers(self, middle: Self, top: Option<Self>, keep: u64, room: &mut [u32]) -> usize {
        let (keep, room) = (keep as u32, room[..32].as_mut_ptr());
        let lows = self.paired_by_eight(middle);
        let highs = top.unwrap_or(self).paired_by_eight(self.splat(0));
        for (index, (low, high)) in lows.into_iter().zip(highs).enumerate() {
            let order = &COMPRESS_PAIRS[usize::from((keep >> (8 * index)) as u8)];
            let start = (keep & ((1 << (8 * index)) - 1)).count_ones() as usize;
            // SAFETY: `order` has 16 bytes, and `start` is at most 24 in a room of 32.
            unsafe {
                let order = _mm_loadu_si128(order.as_ptr().cast());
                let mut numbers = _mm256_cvtepu16_epi32(_mm_shuffle_epi8(low, order));
                if top.is_some() {
                    let high = _mm256_cvtepu16_epi32(_mm_shuffle_epi8(high, order));
                    numbers = _mm256_or_si256(numbers, _mm256_slli_epi32::<16>(high));
                }
                _mm256_storeu_si256(room.add(start).cast(), numbers);
            }
        }
        keep.count_ones() as usize
    }
}

impl<const VL: bool> Not for Lanes<VL> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(op!(_mm256_set1_epi8(-1)))
    }
}

impl<const VL: bool> Mask for Lanes<VL> {
    type Vector = Bytes<VL>;

    #[inline(always)]
    fn bits(self) -> u64 {
        Bytes::<VL>(self.0).high_bits()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.bits().count_ones() as usize
    }

    #[inline(always)]
    fn select(self, chosen: Bytes<VL>, other: Bytes<VL>) -> Bytes<VL> {
        Bytes(op!(_mm256_blendv_epi8(other.0, chosen.0, self.0)))
    }

    #[inline(always)]
    fn keep(self, chosen: Bytes<VL>) -> Bytes<VL> {
        Bytes(self.0) & chosen
    }
}
