//! Each instruction set against the lane-by-lane meaning that `vector.rs` gives its operations.

use core::array::from_fn;
use std::vec::Vec;

use super::{Backend, Mask, Simd, Vector, low_bits};

#[test]
fn every_operation_does_what_its_trait_says() {
    #[cfg(target_arch = "x86_64")]
    if Backend::Avx2.is_supported() {
        // SAFETY: the processor supports it.
        check(unsafe { super::avx2::Avx2::<false>::new() });
    }
    #[cfg(target_arch = "x86_64")]
    if Backend::Avx512.is_supported() {
        // SAFETY: the processor supports it.
        check(unsafe { super::avx512::Avx512::new() });
        // SAFETY: the processor supports it.
        check(unsafe { <super::dispatch!(@avx512 tiny)>::new() });
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    if Backend::Neon.is_supported() {
        check(super::neon::Neon);
    }
}

fn check<S: Simd>(simd: S) {
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state ^ state >> 32
    };
    for round in 0..2000 {
        // Narrow ranges give equal lanes, ASCII and zeros.
        let range = [0xFF, 0xFF, 0x83, 0x7F, 0][round % 5];
        let mut a: [u8; 64] = from_fn(|_| random() as u8 & range);
        a[round % 64] = random() as u8;
        let b: [u8; 64] = from_fn(|_| random() as u8 & range);
        let (a, b) = (&a[..S::WIDTH], &b[..S::WIDTH]);
        let choice = [random(), random() & random(), u64::MAX, 0][round % 4] & low_bits(S::WIDTH);
        check_arithmetic(simd, a, b);
        check_masks(simd, a, b, choice);
        check_moves(simd, a, b, &from_fn(|_| random() as u8));
        check_numbers(simd, a, b, choice);
        for (below, lane) in (0..S::WIDTH).filter(|lane| choice >> lane & 1 != 0).enumerate() {
            assert_eq!(simd.nth_bit(choice, S::WIDTH, below), lane);
        }
        check_memory(simd, a, round % (S::WIDTH + 2), choice);
    }
}

#[track_caller]
fn expect<S: Simd>(_: S, vector: S::Vector, lane: impl Fn(usize) -> u8) {
    let mut got = [0; 64];
    vector.store(&mut got);
    assert_eq!(got[..S::WIDTH], (0..S::WIDTH).map(lane).collect::<Vec<_>>(), "{} lanes", S::WIDTH);
}

#[track_caller]
fn expect_mask<S: Simd>(_: S, mask: S::Mask, is_set: impl Fn(usize) -> bool) {
    let bits: u64 = (0..S::WIDTH).map(|lane| u64::from(is_set(lane)) << lane).sum();
    let want = (bits, bits != 0, bits.count_ones() as usize);
    assert_eq!((mask.bits(), mask.any(), mask.count()), want, "{} lanes", S::WIDTH);
}

fn check_arithmetic<S: Simd>(simd: S, a: &[u8], b: &[u8]) {
    let (x, y) = (simd.load(a), simd.load(b));
    expect(simd, simd.splat(a[0]), |_| a[0]);
    expect(simd, simd.splat_pair([a[0], a[1]]), |i| a[i % 2]);
    expect(simd, x & y, |i| a[i] & b[i]);
    expect(simd, x | y, |i| a[i] | b[i]);
    expect(simd, x ^ y, |i| a[i] ^ b[i]);
    expect(simd, x.add(y), |i| a[i].wrapping_add(b[i]));
    expect(simd, x.sub(y), |i| a[i].wrapping_sub(b[i]));
    expect(simd, x.saturating_sub(y), |i| a[i].saturating_sub(b[i]));
    expect(simd, x.min(y), |i| a[i].min(b[i]));
    expect(simd, x.max(y), |i| a[i].max(b[i]));
    for bits in 0..8 {
        expect(simd, x.shl(bits), |i| a[i] << bits);
        expect(simd, x.shr(bits), |i| a[i] >> bits);
    }
}

fn check_masks<S: Simd>(simd: S, a: &[u8], b: &[u8], choice: u64) {
    let (x, y, mask) = (simd.load(a), simd.load(b), simd.mask(choice));
    let chosen = |lane: usize| choice >> lane & 1 != 0;
    expect_mask(simd, x.eq(y), |i| a[i] == b[i]);
    expect_mask(simd, x.lt(y), |i| a[i] < b[i]);
    expect_mask(simd, x.lt_signed(y), |i| (a[i] as i8) < b[i] as i8);
    expect_mask(simd, x.test(y), |i| a[i] & b[i] != 0);
    expect_mask(simd, simd.mask(x.high_bits()), |i| a[i] >= 0x80);
    expect_mask(simd, !mask, |i| !chosen(i));
    expect_mask(simd, mask & x.lt(y), |i| chosen(i) & (a[i] < b[i]));
    expect_mask(simd, mask | x.lt(y), |i| chosen(i) | (a[i] < b[i]));
    expect_mask(simd, mask ^ x.lt(y), |i| chosen(i) ^ (a[i] < b[i]));
    expect(simd, mask.select(x, y), |i| if chosen(i) { a[i] } else { b[i] });
    expect(simd, mask.keep(x), |i| if chosen(i) { a[i] } else { 0 });
    assert_eq!((x.is_ascii(), x.is_zero()), (a.is_ascii(), a.iter().all(|&byte| byte == 0)));
}

fn check_moves<S: Simd>(simd: S, a: &[u8], b: &[u8], table: &[u8; 128]) {
    let (x, y) = (simd.load(a), simd.load(b));
    let entry = |index: u8| table[usize::from(index)];
    let nibbles = table.first_chunk().unwrap();
    let specified = x & simd.splat(0x8F);
    expect(simd, specified.lookup16(nibbles), |i| if a[i] < 0x80 { entry(a[i] & 15) } else { 0 });
    expect(simd, x.lookup_low_nibble(nibbles), |i| entry(a[i] & 15));
    expect(simd, x.lookup_high_nibble(nibbles), |i| entry(a[i] >> 4));
    expect(simd, x.lookup64(table.first_chunk().unwrap()), |i| entry(a[i] & 63));
    expect(simd, x.lookup128(table), |i| entry(a[i] & 127));

    let joined = [a, b].concat();
    for distance in 1..=3 {
        expect(simd, y.earlier(distance, x), |i| joined[S::WIDTH + i - distance]);
        expect(simd, x.later(distance, y), |i| joined[i + distance]);
    }
    let (front, back) = x.zip(y);
    expect(simd, front, |i| [a, b][i % 2][i / 2]);
    expect(simd, back, |i| [a, b][i % 2][(S::WIDTH + i) / 2]);

    let pair = |i: usize| (a[i] >= 0x80).then_some(a[i]).into_iter().chain([b[i]]);
    let mut room = [0; 128];
    let len = x.store_pairs(y, x.high_bits(), &mut room[..2 * S::WIDTH]);
    assert_eq!(room[..len], (0..S::WIDTH).flat_map(pair).collect::<Vec<_>>());
}

fn check_numbers<S: Simd>(simd: S, a: &[u8], b: &[u8], choice: u64) {
    const UNTOUCHED: u32 = u32::MAX;
    let (x, y) = (simd.load(a), simd.load(b));
    for top in [None, Some(x.add(y))] {
        let top_byte = |i: usize| top.map_or(0, |_| a[i].wrapping_add(b[i]));
        let kept = (0..S::WIDTH).filter(|lane| choice >> lane & 1 != 0);
        let numbers = kept.map(|i| u32::from_le_bytes([a[i], b[i], top_byte(i), 0]));
        let mut room = [UNTOUCHED; 80];
        let count = x.store_numbers(y, top, choice, &mut room);
        assert_eq!(room[..count], numbers.collect::<Vec<_>>());
        assert!(room[S::WIDTH..].iter().all(|&number| number == UNTOUCHED));
    }
}

fn check_memory<S: Simd>(simd: S, a: &[u8], len: usize, choice: u64) {
    const UNTOUCHED: u8 = 0xAA;
    let part = &a[..len.min(S::WIDTH)];
    expect(simd, simd.load_padded(part), |i| part.get(i).copied().unwrap_or(0));

    let mut room = [UNTOUCHED; 130];
    simd.load(a).store_partial(&mut room[..len]);
    assert_eq!(&room[..part.len()], part);
    assert!(room[part.len()..].iter().all(|&byte| byte == UNTOUCHED));

    let kept: Vec<u8> =
        (0..S::WIDTH).filter(|lane| choice >> lane & 1 != 0).map(|i| a[i]).collect();
    for space in [kept.len(), kept.len() + len] {
        room.fill(UNTOUCHED);
        let count = simd.load(a).store_compressed(choice, &mut room[..space]);
        assert_eq!(room[..count], kept);
        assert!(room[space.min(S::WIDTH)..].iter().all(|&byte| byte == UNTOUCHED));
    }
}
