//! Stand-ins for AVX-512's compress and masked store, and for PDEP, shared by AVX2 and NEON.

use core::hint::select_unpredictable;

/// For each choice among eight bytes, the positions of the chosen ones.
pub(super) static COMPRESS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut rest, mut slot) = (choice as u8, 0);
        while rest != 0 {
            table[choice][slot] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            slot += 1;
        }
        choice += 1;
    }
    table
};

/// For each choice among eight pairs, the positions of both bytes of the chosen ones.
pub(super) static COMPRESS_PAIRS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut cell = 0;
    while cell < 256 * 16 {
        let (choice, slot) = (cell / 16, cell % 16);
        table[choice][slot] = 2 * COMPRESS[choice][slot / 2] + slot as u8 % 2;
        cell += 1;
    }
    table
};

/// For each choice among eight pairs, the positions of all second bytes and the chosen first ones.
pub(super) static PAIRS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut position, mut slot) = (0, 0);
        while position < 16 {
            if position % 2 == 1 || choice >> (position / 2) & 1 == 1 {
                table[choice][slot] = position;
                slot += 1;
            }
            position += 1;
        }
        choice += 1;
    }
    table
};

/// Fills `room`, of at most 32 bytes, from `bytes` with two overlapping moves and no call.
#[inline(always)]
pub(super) fn copy_short(bytes: &[u8], room: &mut [u8]) {
    #[inline(always)]
    fn both_ends<const N: usize>(bytes: &[u8], room: &mut [u8]) {
        let last = room.len() - N;
        room[..N].copy_from_slice(&bytes[..N]);
        room[last..last + N].copy_from_slice(&bytes[last..last + N]);
    }
    match room.len() {
        16.. => both_ends::<16>(bytes, room),
        8.. => both_ends::<8>(bytes, room),
        4.. => both_ends::<4>(bytes, room),
        2.. => both_ends::<2>(bytes, room),
        1 => room[0] = bytes[0],
        0 => {}
    }
}

/// Fewer than four bytes as a little-endian number.
#[inline(always)]
pub(super) fn read_tiny(bytes: &[u8]) -> u32 {
    match *bytes {
        [] => 0,
        [a] => u32::from(a),
        [a, b] => u32::from_le_bytes([a, b, 0, 0]),
        [a, b, c, ..] => u32::from_le_bytes([a, b, c, 0]),
    }
}

/// [`super::Simd::nth_bit`] without PDEP. Halving finds the bit's byte, and [`COMPRESS`] lists the
/// set bits of each byte.
#[inline(always)]
pub(super) fn nth_bit_by_halving(bits: u64, width: usize, below: usize) -> usize {
    let (mut position, mut passed) = (0, 0);
    for step in (3..width.ilog2()).rev() {
        let further = position | 1 << step;
        let count = (bits & !(u64::MAX << further)).count_ones() as usize;
        position = select_unpredictable(count <= below, further, position);
        passed = select_unpredictable(count <= below, count, passed);
    }
    position + usize::from(COMPRESS[usize::from((bits >> position) as u8)][(below - passed) % 8])
}
