//! What a kernel may ask of an instruction set. A value of any of these types
//! exists only on a processor that supports it, so every operation is safe.

use core::ops::{BitAnd, BitOr, BitXor, Not};

/// An instruction set: the source of vectors.
pub(crate) trait Simd: Copy {
    /// Bytes in a vector: 16, 32 or 64.
    const WIDTH: usize;
    /// Whether [`Vector::lookup64`] and [`Vector::lookup128`] take one or two instructions.
    const WIDE_LOOKUP: bool;

    type Vector: Vector<Mask = Self::Mask>;
    type Mask: Mask<Vector = Self::Vector>;

    fn splat(self, byte: u8) -> Self::Vector;
    /// `pair[0]` in the even lanes and `pair[1]` in the odd ones.
    fn splat_pair(self, pair: [u8; 2]) -> Self::Vector;
    /// The first `WIDTH` bytes, which must be there.
    fn load(self, bytes: &[u8]) -> Self::Vector;
    /// Up to `WIDTH` bytes, then zeros. Nothing outside `bytes` is read.
    fn load_padded(self, bytes: &[u8]) -> Self::Vector;
    /// The lanes whose bits are set.
    fn mask(self, bits: u64) -> Self::Mask;
    /// Hints that `items[offset]`, which need not exist, will be wanted soon.
    fn prefetch<T>(self, items: &[T], offset: usize);

    /// The position of the set bit that has `below` set bits below it, among the low `width`.
    fn nth_bit(self, bits: u64, width: usize, below: usize) -> usize;
}

/// `WIDTH` unsigned bytes. Arithmetic wraps.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Mask: Mask<Vector = Self>;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Shifts each byte by a constant below 8.
    fn shl(self, bits: u32) -> Self;
    /// Shifts each byte by a constant below 8.
    fn shr(self, bits: u32) -> Self;

    fn eq(self, other: Self) -> Self::Mask;
    fn lt(self, other: Self) -> Self::Mask;
    /// Compares as `i8`, which on AVX2 is cheaper than [`Vector::lt`].
    fn lt_signed(self, other: Self) -> Self::Mask;
    /// The lanes that share a bit with `other`.
    fn test(self, other: Self) -> Self::Mask;
    /// A bit for each lane of 0x80 or more.
    fn high_bits(self) -> u64;
    fn is_ascii(self) -> bool;
    fn is_zero(self) -> bool;

    /// `table[byte]` for bytes below 16, and 0 from 0x80 up. Others are unspecified.
    fn lookup16(self, table: &[u8; 16]) -> Self;
    /// `table[byte & 15]`.
    fn lookup_low_nibble(self, table: &[u8; 16]) -> Self;
    /// `table[byte >> 4]`.
    fn lookup_high_nibble(self, table: &[u8; 16]) -> Self;
    /// `table[byte & 63]`.
    fn lookup64(self, table: &[u8; 64]) -> Self;
    /// `table[byte & 127]`.
    fn lookup128(self, table: &[u8; 128]) -> Self;

    /// Each lane gets the byte `distance` (a constant, 1 to 3) before it; `previous` lends its last.
    fn earlier(self, distance: usize, previous: Self) -> Self;
    /// Each lane gets the byte `distance` (a constant, 1 to 3) after it; `next` lends its first.
    fn later(self, distance: usize, next: Self) -> Self;
    /// `self[0], other[0], self[1], other[1]…`, in two vectors.
    fn zip(self, other: Self) -> (Self, Self);

    /// Writes the first `WIDTH` bytes of `room`, which must be there.
    fn store(self, room: &mut [u8]);
    /// Writes as many lanes as `room` has space for.
    fn store_partial(self, room: &mut [u8]);
    /// Packs the lanes whose bits are set at the start of `room`, which must have space for
    /// them, and returns their number. May scribble on up to `WIDTH` bytes of `room`.
    fn store_compressed(self, keep: u64, room: &mut [u8]) -> usize;
    /// Writes each lane of `seconds`, after the same lane of `self` where `paired` has its bit,
    /// and returns the length. May scribble on `2 * WIDTH` bytes of `room`, which must be there.
    fn store_pairs(self, seconds: Self, paired: u64, room: &mut [u8]) -> usize;
    /// Packs a number for each lane whose bit is set, with `self` as its low byte, and returns how
    /// many. May scribble on `WIDTH` places of `room`, which must be there.
    fn store_numbers(self, middle: Self, top: Option<Self>, keep: u64, room: &mut [u32]) -> usize;
}

/// A choice of lanes.
pub(crate) trait Mask:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    type Vector;

    /// Bit `i` is lane `i`.
    fn bits(self) -> u64;
    fn any(self) -> bool;
    fn count(self) -> usize;
    /// `chosen` in these lanes and `other` in the rest.
    fn select(self, chosen: Self::Vector, other: Self::Vector) -> Self::Vector;
    /// `chosen` in these lanes and zero in the rest.
    fn keep(self, chosen: Self::Vector) -> Self::Vector;
}

/// The lowest `count` bits, or all 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Implements `&`, `|` and `^` for a wrapper of a register, through the backend's `op!`.
macro_rules! bit_operators {
    ($type:ident $(<$flag:ident>)?, $and:ident, $or:ident, $xor:ident) => {
        bit_operators!(@one $type $(<$flag>)?, BitAnd, bitand, $and);
        bit_operators!(@one $type $(<$flag>)?, BitOr, bitor, $or);
        bit_operators!(@one $type $(<$flag>)?, BitXor, bitxor, $xor);
    };
    (@one $type:ident $(<$flag:ident>)?, $trait:ident, $method:ident, $intrinsic:ident) => {
        impl $(<const $flag: bool>)? core::ops::$trait for $type $(<$flag>)? {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(op!($intrinsic(self.0, other.0)))
            }
        }
    };
}
pub(crate) use bit_operators;
