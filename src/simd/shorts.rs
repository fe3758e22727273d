//! Eight 16-bit numbers at once, for sums that are too short to be worth a dispatch.
//!
//! Every x86-64 has SSE2, so this needs no check of the processor. Others take the plain twin.

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use plain::*;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use sse2::*;

pub(crate) type Shorts = [i16; 8];

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod plain {
    use super::Shorts;

    #[inline(always)]
    pub(crate) fn saturating_add(a: Shorts, b: Shorts) -> Shorts {
        core::array::from_fn(|lane| a[lane].saturating_add(b[lane]))
    }

    #[inline(always)]
    pub(crate) fn min(a: Shorts, b: Shorts) -> Shorts {
        core::array::from_fn(|lane| a[lane].min(b[lane]))
    }

    #[inline(always)]
    pub(crate) fn least(a: Shorts) -> i16 {
        a.into_iter().fold(i16::MAX, i16::min)
    }

    #[inline(always)]
    pub(crate) fn splat(number: i16) -> Shorts {
        [number; 8]
    }

    #[inline(always)]
    pub(crate) fn widen(bytes: [u8; 8]) -> Shorts {
        bytes.map(i16::from)
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use core::arch::x86_64::*;
    use core::mem::transmute;

    use super::Shorts;

    #[inline(always)]
    fn vector(shorts: Shorts) -> __m128i {
        // SAFETY: both are 16 bytes of any value.
        unsafe { transmute(shorts) }
    }

    #[inline(always)]
    fn shorts(vector: __m128i) -> Shorts {
        // SAFETY: both are 16 bytes of any value.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    pub(crate) fn saturating_add(a: Shorts, b: Shorts) -> Shorts {
        // SAFETY: the build's target has SSE2.
        shorts(unsafe { _mm_adds_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(crate) fn min(a: Shorts, b: Shorts) -> Shorts {
        // SAFETY: the build's target has SSE2.
        shorts(unsafe { _mm_min_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(crate) fn least(a: Shorts) -> i16 {
        // SAFETY: the build's target has SSE2.
        unsafe {
            let four = _mm_min_epi16(vector(a), _mm_srli_si128::<8>(vector(a)));
            let two = _mm_min_epi16(four, _mm_srli_si128::<4>(four));
            _mm_cvtsi128_si32(_mm_min_epi16(two, _mm_srli_si128::<2>(two))) as i16
        }
    }

    #[inline(always)]
    pub(crate) fn splat(number: i16) -> Shorts {
        // SAFETY: the build's target has SSE2.
        shorts(unsafe { _mm_set1_epi16(number) })
    }

    #[inline(always)]
    pub(crate) fn widen(bytes: [u8; 8]) -> Shorts {
        let low = i64::from_le_bytes(bytes);
        // SAFETY: the build's target has SSE2.
        shorts(unsafe { _mm_unpacklo_epi8(_mm_cvtsi64_si128(low), _mm_setzero_si128()) })
    }
}

#[test]
fn the_vector_operations_equal_their_plain_twins() {
    let numbers = [0, 1, -1, 255, 256, 20_000, i16::MAX, i16::MIN, 77, -300, 3];
    let turned = |by: usize| core::array::from_fn(|lane| numbers[(lane + by) % numbers.len()]);
    for (first, second) in (0..11).flat_map(|first| (0..11).map(move |second| (first, second))) {
        let (a, b): (Shorts, Shorts) = (turned(first), turned(second));
        assert_eq!(saturating_add(a, b), plain::saturating_add(a, b));
        assert_eq!((min(a, b), least(a)), (plain::min(a, b), plain::least(a)));
        let bytes = a.map(|number| number as u8);
        assert_eq!((splat(a[0]), widen(bytes)), (plain::splat(a[0]), plain::widen(bytes)));
    }
}
