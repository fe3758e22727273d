//! Plain-Rust models of the intrinsics that `avx512.rs` calls, so that its logic and the 64-lane
//! form of every kernel can be tested on a processor without AVX-512.
//!
//! A model shows nothing about the compiler's AVX-512 code or its speed. The `avx512-model`
//! feature turns it on, for tests alone.

#![allow(non_camel_case_types, reason = "the names are Intel's")]

use core::array::from_fn;

pub(super) use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch, _pdep_u64};

pub(super) type __m128i = [u8; 16];
pub(super) type __m512i = [u8; 64];
pub(super) type __mmask64 = u64;

/// Defines the models. They are `unsafe` because the intrinsics are, outside a `target_feature`.
macro_rules! models {
    ($(fn $name:ident $(<$constant:ident>)? ($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(pub(super) unsafe fn $name $(<const $constant: usize>)? ($($parameters)*) $(-> $result)? $body)*
    };
}

models! {
    fn _mm_cvtsi32_si128(value: i32) -> __m128i { u128::from(value as u32).to_le_bytes() }
    fn _mm512_set1_epi8(value: i8) -> __m512i { [value as u8; 64] }
    fn _mm512_set1_epi16(value: i16) -> __m512i { from_fn(|i| value.to_le_bytes()[i % 2]) }
    fn _mm512_broadcast_i32x4(block: __m128i) -> __m512i { from_fn(|i| block[i % 16]) }

    fn _mm_loadu_si128(from: *const __m128i) -> __m128i {
        // SAFETY: the caller keeps the intrinsic's contract.
        unsafe { from.read() }
    }
    fn _mm512_loadu_si512(from: *const __m512i) -> __m512i {
        // SAFETY: the caller keeps the intrinsic's contract.
        unsafe { from.read() }
    }
    fn _mm512_maskz_loadu_epi8(mask: u64, from: *const u8) -> __m512i {
        // SAFETY: like the instruction, this touches the chosen lanes alone.
        from_fn(|i| if has(mask, i) { unsafe { from.add(i).read() } } else { 0 })
    }
    fn _mm512_storeu_si512(to: *mut __m512i, a: __m512i) {
        // SAFETY: the caller keeps the intrinsic's contract.
        unsafe { to.write(a) }
    }
    fn _mm512_mask_storeu_epi8(to: *mut u8, mask: u64, a: __m512i) {
        // SAFETY: like the instruction, this touches the chosen lanes alone.
        lanes(mask).for_each(|i| unsafe { to.add(i).write(a[i]) })
    }

    fn _kand_mask64(a: u64, b: u64) -> u64 { a & b }
    fn _kor_mask64(a: u64, b: u64) -> u64 { a | b }
    fn _kxor_mask64(a: u64, b: u64) -> u64 { a ^ b }
    fn _mm512_and_si512(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i] & b[i]) }
    fn _mm512_or_si512(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i] | b[i]) }
    fn _mm512_xor_si512(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i] ^ b[i]) }

    fn _mm512_add_epi8(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i].wrapping_add(b[i])) }
    fn _mm512_sub_epi8(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i].wrapping_sub(b[i])) }
    fn _mm512_subs_epu8(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i].saturating_sub(b[i])) }
    fn _mm512_min_epu8(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i].min(b[i])) }
    fn _mm512_max_epu8(a: __m512i, b: __m512i) -> __m512i { from_fn(|i| a[i].max(b[i])) }
    fn _mm512_sll_epi16(a: __m512i, count: __m128i) -> __m512i { map_words(a, |word| word << count[0]) }
    fn _mm512_srl_epi16(a: __m512i, count: __m128i) -> __m512i { map_words(a, |word| word >> count[0]) }
    fn _mm512_srli_epi16<COUNT>(a: __m512i) -> __m512i { map_words(a, |word| word >> COUNT) }

    fn _mm512_cmpeq_epi8_mask(a: __m512i, b: __m512i) -> u64 { mask_of(|i| a[i] == b[i]) }
    fn _mm512_cmplt_epu8_mask(a: __m512i, b: __m512i) -> u64 { mask_of(|i| a[i] < b[i]) }
    fn _mm512_cmplt_epi8_mask(a: __m512i, b: __m512i) -> u64 { mask_of(|i| (a[i] as i8) < b[i] as i8) }
    fn _mm512_test_epi8_mask(a: __m512i, b: __m512i) -> u64 { mask_of(|i| a[i] & b[i] != 0) }
    fn _mm512_test_epi32_mask(a: __m512i, b: __m512i) -> u16 {
        let bytes = mask_of(|i| a[i] & b[i] != 0);
        mask_of(|i| i < 16 && bytes >> (4 * i) & 0xF != 0) as u16
    }
    fn _mm512_movepi8_mask(a: __m512i) -> u64 { mask_of(|i| a[i] >= 0x80) }
    fn _mm512_mask_blend_epi8(mask: u64, a: __m512i, b: __m512i) -> __m512i {
        from_fn(|i| if has(mask, i) { b[i] } else { a[i] })
    }
    fn _mm512_maskz_mov_epi8(mask: u64, a: __m512i) -> __m512i {
        from_fn(|i| if has(mask, i) { a[i] } else { 0 })
    }

    // These four work within each block of 16 bytes, which starts at `i & 48`.
    fn _mm512_shuffle_epi8(a: __m512i, index: __m512i) -> __m512i {
        from_fn(|i| if index[i] >= 0x80 { 0 } else { a[i & 48 | usize::from(index[i] & 15)] })
    }
    fn _mm512_alignr_epi8<COUNT>(high: __m512i, low: __m512i) -> __m512i {
        from_fn(|i| if i % 16 + COUNT < 16 { low[i + COUNT] } else { high[i + COUNT - 16] })
    }
    fn _mm512_unpacklo_epi8(a: __m512i, b: __m512i) -> __m512i {
        from_fn(|i| [&a, &b][i % 2][(i & 48) + i % 16 / 2])
    }
    fn _mm512_unpackhi_epi8(a: __m512i, b: __m512i) -> __m512i {
        from_fn(|i| [&a, &b][i % 2][(i & 48) + 8 + i % 16 / 2])
    }

    fn _mm512_alignr_epi64<COUNT>(high: __m512i, low: __m512i) -> __m512i {
        from_fn(|i| [&low, &high][(i + 8 * COUNT) / 64][(i + 8 * COUNT) % 64])
    }
    fn _mm512_permutexvar_epi8(index: __m512i, a: __m512i) -> __m512i {
        from_fn(|i| a[usize::from(index[i] & 63)])
    }
    fn _mm512_permutexvar_epi64(index: __m512i, a: __m512i) -> __m512i {
        from_fn(|i| a[usize::from(index[i & 56] & 7) * 8 + i % 8])
    }
    fn _mm512_permutex2var_epi8(a: __m512i, index: __m512i, b: __m512i) -> __m512i {
        from_fn(|i| [&a, &b][usize::from(index[i] >> 6 & 1)][usize::from(index[i] & 63)])
    }
    fn _mm512_mask_compress_epi8(rest: __m512i, mask: u64, a: __m512i) -> __m512i {
        let mut chosen = lanes(mask);
        from_fn(|slot| chosen.next().map_or(rest[slot], |i| a[i]))
    }
}

#[allow(clippy::too_many_arguments, reason = "the signature is Intel's")]
#[rustfmt::skip]
pub(super) unsafe fn _mm512_setr_epi64(a: i64, b: i64, c: i64, d: i64, e: i64, f: i64, g: i64, h: i64) -> __m512i {
    from_fn(|i| [a, b, c, d, e, f, g, h][i / 8].to_le_bytes()[i % 8])
}

fn has(mask: u64, lane: usize) -> bool {
    mask >> lane & 1 != 0
}

fn lanes(mask: u64) -> impl Iterator<Item = usize> {
    (0..64).filter(move |&lane| has(mask, lane))
}

fn mask_of(is_set: impl Fn(usize) -> bool) -> u64 {
    (0..64).fold(0, |mask, lane| mask | u64::from(is_set(lane)) << lane)
}

fn map_words(mut vector: __m512i, map: impl Fn(u16) -> u16) -> __m512i {
    for word in vector.as_chunks_mut().0 {
        *word = map(u16::from_le_bytes(*word)).to_le_bytes();
    }
    vector
}
