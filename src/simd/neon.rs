//! The vector operations on NEON, which every 64-bit Arm processor has: 16 lanes.

use core::arch::aarch64::*;
use core::ops::Not;

use super::shuffles::{COMPRESS, COMPRESS_PAIRS, PAIRS, copy_short, nth_bit_by_halving, read_tiny};
use super::vector::{Mask, Simd, Vector, bit_operators};

/// Runs intrinsics that touch only registers.
macro_rules! op {
    ($intrinsics:expr) => {
        // SAFETY: NEON is part of the aarch64 baseline.
        unsafe { $intrinsics }
    };
}

const BIT_OF_LANE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

#[derive(Clone, Copy)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct Bytes(uint8x16_t);

/// Each lane is all ones or all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(uint8x16_t);

bit_operators!(Bytes, vandq_u8, vorrq_u8, veorq_u8);
bit_operators!(Lanes, vandq_u8, vorrq_u8, veorq_u8);

impl Neon {
    #[inline(always)]
    fn join(self, low: u64, high: u64) -> Bytes {
        Bytes(op!(vcombine_u8(vcreate_u8(low), vcreate_u8(high))))
    }

    #[inline(always)]
    fn table64(self, table: &[u8]) -> uint8x16x4_t {
        // SAFETY: the slice is cut to the 64 bytes that are read.
        unsafe { vld1q_u8_x4(table[..64].as_ptr()) }
    }
}

impl Simd for Neon {
    const WIDTH: usize = 16;
    const WIDE_LOOKUP: bool = true;

    type Vector = Bytes;
    type Mask = Lanes;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        Bytes(op!(vdupq_n_u8(byte)))
    }

    #[inline(always)]
    fn splat_pair(self, pair: [u8; 2]) -> Bytes {
        Bytes(op!(vreinterpretq_u8_u16(vdupq_n_u16(u16::from_le_bytes(pair)))))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: the slice is cut to the 16 bytes that are read.
        Bytes(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }

    #[inline(always)]
    fn load_padded(self, bytes: &[u8]) -> Bytes {
        let len = bytes.len();
        if len >= 16 {
            self.load(bytes)
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            self.join(u64::from_le_bytes(*head), u64::from_le_bytes(*tail) >> 8 >> (8 * (15 - len)))
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let tail = u64::from(u32::from_le_bytes(*tail)) << (8 * (len - 4));
            self.join(u64::from(u32::from_le_bytes(*head)) | tail, 0)
        } else {
            self.join(u64::from(read_tiny(bytes)), 0)
        }
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Lanes {
        let spread = op!(vcombine_u8(vdup_n_u8(bits as u8), vdup_n_u8((bits >> 8) as u8)));
        Bytes(spread).test(self.load(&BIT_OF_LANE))
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, width: usize, below: usize) -> usize {
        nth_bit_by_halving(bits, width, below)
    }

    #[inline(always)]
    fn prefetch<T>(self, _items: &[T], _offset: usize) {
        // Stable Rust has no prefetch intrinsic for Arm, and a hint may be ignored.
    }
}

impl Bytes {
    #[inline(always)]
    fn compress_into(self, keep: u16, room: &mut [u8; 16]) {
        let mut len = 0;
        for (half, choice) in [op!(vget_low_u8(self.0)), op!(vget_high_u8(self.0))]
            .into_iter()
            .zip(keep.to_le_bytes())
        {
            let order = op!(vcreate_u8(u64::from_le_bytes(COMPRESS[usize::from(choice)])));
            let packed = op!(vget_lane_u64::<0>(vreinterpret_u64_u8(vtbl1_u8(half, order))));
            room[len..len + 8].copy_from_slice(&packed.to_le_bytes());
            len += choice.count_ones() as usize;
        }
    }
}

impl Vector for Bytes {
    type Mask = Lanes;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(op!(vaddq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(op!(vsubq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(op!(vqsubq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(op!(vminq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(op!(vmaxq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(op!(vshlq_u8(self.0, vdupq_n_s8(bits as i8))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(op!(vshlq_u8(self.0, vdupq_n_s8(-(bits as i8)))))
    }

    #[inline(always)]
    fn eq(self, other: Self) -> Lanes {
        Lanes(op!(vceqq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Lanes {
        Lanes(op!(vcltq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn lt_signed(self, other: Self) -> Lanes {
        Lanes(op!(vcltq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0))))
    }

    #[inline(always)]
    fn test(self, other: Self) -> Lanes {
        Lanes(op!(vtstq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn high_bits(self) -> u64 {
        self.test(Neon.splat(0x80)).bits()
    }

    #[inline(always)]
    fn is_ascii(self) -> bool {
        op!(vmaxvq_u8(self.0)) < 0x80
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        op!(vmaxvq_u32(vreinterpretq_u32_u8(self.0))) == 0
    }

    #[inline(always)]
    fn lookup16(self, table: &[u8; 16]) -> Self {
        Self(op!(vqtbl1q_u8(Neon.load(table).0, self.0)))
    }

    #[inline(always)]
    fn lookup_low_nibble(self, table: &[u8; 16]) -> Self {
        (self & Neon.splat(0x0F)).lookup16(table)
    }

    #[inline(always)]
    fn lookup_high_nibble(self, table: &[u8; 16]) -> Self {
        self.shr(4).lookup16(table)
    }

    #[inline(always)]
    fn lookup64(self, table: &[u8; 64]) -> Self {
        Self(op!(vqtbl4q_u8(Neon.table64(table), (self & Neon.splat(63)).0)))
    }

    #[inline(always)]
    fn lookup128(self, table: &[u8; 128]) -> Self {
        let index = self & Neon.splat(127);
        let low = op!(vqtbl4q_u8(Neon.table64(table), index.0));
        Self(op!(vqtbx4q_u8(low, Neon.table64(&table[64..]), (index ^ Neon.splat(64)).0)))
    }

    #[inline(always)]
    fn earlier(self, distance: usize, previous: Self) -> Self {
        Self(match distance {
            1 => op!(vextq_u8::<15>(previous.0, self.0)),
            2 => op!(vextq_u8::<14>(previous.0, self.0)),
            _ => op!(vextq_u8::<13>(previous.0, self.0)),
        })
    }

    #[inline(always)]
    fn later(self, distance: usize, next: Self) -> Self {
        Self(match distance {
            1 => op!(vextq_u8::<1>(self.0, next.0)),
            2 => op!(vextq_u8::<2>(self.0, next.0)),
            _ => op!(vextq_u8::<3>(self.0, next.0)),
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        (Self(op!(vzip1q_u8(self.0, other.0))), Self(op!(vzip2q_u8(self.0, other.0))))
    }

    #[inline(always)]
    fn store(self, room: &mut [u8]) {
        // SAFETY: the slice is cut to the 16 bytes that are written.
        unsafe { vst1q_u8(room[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_partial(self, room: &mut [u8]) {
        if room.len() >= 16 {
            return self.store(room);
        }
        let mut bytes = [0; 16];
        self.store(&mut bytes);
        copy_short(&bytes, room);
    }

    #[inline(always)]
    fn store_compressed(self, keep: u64, room: &mut [u8]) -> usize {
        if let Some(room) = room.first_chunk_mut() {
            self.compress_into(keep as u16, room);
        } else {
            let mut bytes = [0; 16];
            self.compress_into(keep as u16, &mut bytes);
            copy_short(&bytes, room);
        }
        (keep as u16).count_ones() as usize
    }

    #[inline(always)]
    fn store_pairs(self, seconds: Self, paired: u64, room: &mut [u8]) -> usize {
        let (front, back) = self.zip(seconds);
        let mut len = 0;
        for (pairs, choice) in [front, back].into_iter().zip(paired.to_le_bytes()) {
            let order = Neon.load(&PAIRS[usize::from(choice)]);
            Self(op!(vqtbl1q_u8(pairs.0, order.0))).store(&mut room[len..]);
            len += 8 + choice.count_ones() as usize;
        }
        len
    }

    #[inline(always)]
    fn store_numbers(self, middle: Self, top: Option<Self>, keep: u64, room: &mut [u32]) -> usize {
        let (room, zero) = (room[..16].as_mut_ptr(), Neon.splat(0));
        let lows: [Self; 2] = self.zip(middle).into();
        let highs: [Self; 2] = top.unwrap_or(zero).zip(zero).into();
        let mut count = 0;
        for ((low, high), choice) in lows.into_iter().zip(highs).zip(keep.to_le_bytes()) {
            let order = Neon.load(&COMPRESS_PAIRS[usize::from(choice)]).0;
            let high = if top.is_some() { op!(vqtbl1q_u8(high.0, order)) } else { zero.0 };
            // SAFETY: eight numbers are written, and `count` is at most 8 in a room of 16.
            unsafe {
                let low = vreinterpretq_u16_u8(vqtbl1q_u8(low.0, order));
                vst2q_u16(room.add(count).cast(), uint16x8x2_t(low, vreinterpretq_u16_u8(high)));
            }
            count += choice.count_ones() as usize;
        }
        count
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(op!(vmvnq_u8(self.0)))
    }
}

impl Mask for Lanes {
    type Vector = Bytes;

    #[inline(always)]
    fn bits(self) -> u64 {
        let bits = self.keep(Neon.load(&BIT_OF_LANE)).0;
        let paired = op!(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)));
        u64::from(op!(vaddvq_u16(vreinterpretq_u16_u8(paired))))
    }

    #[inline(always)]
    fn any(self) -> bool {
        !Bytes(self.0).is_zero()
    }

    #[inline(always)]
    fn count(self) -> usize {
        usize::from(op!(vaddvq_u8(self.0)).wrapping_neg())
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, other: Bytes) -> Bytes {
        Bytes(op!(vbslq_u8(self.0, chosen.0, other.0)))
    }

    #[inline(always)]
    fn keep(self, chosen: Bytes) -> Bytes {
        Bytes(self.0) & chosen
    }
}
