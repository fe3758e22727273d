//! Vector code. A kernel is written once, in safe Rust, over the traits of
//! [`vector`]; [`dispatch!`] compiles it for each instruction set and picks one
//! at run time, or else its scalar twin.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
#[cfg(all(target_arch = "x86_64", feature = "avx512-model"))]
mod avx512_model;
#[cfg(target_arch = "x86_64")]
mod avx512_narrow;
mod backend;
#[cfg(target_arch = "x86_64")]
mod cpuid;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) mod neon;
pub(crate) mod shorts;
mod shuffles;
mod vector;
#[cfg(test)]
mod vector_tests;
pub(crate) mod window;
pub(crate) mod word;

pub use backend::Backend;
pub(crate) use vector::{Mask, Simd, Vector, low_bits};
pub(crate) use window::Window;

/// Whether `text` fits a window on x86-64, and so can have a kernel without a loop to set up.
#[inline(always)]
pub(crate) fn is_tiny(text: &[u8]) -> bool {
    cfg!(target_arch = "x86_64") && text.len() < 32
}

/// Defines a function that runs `vector(simd, arguments…)` on the current
/// backend, or `scalar(arguments…)` where there is none.
///
/// A kernel for the shortest strings says `tiny` for `vector`, and gets 32 lanes on AVX-512 too.
///
/// `vector` and all it calls must be `#[inline(always)]` and hold no closure
/// that touches vectors: only inlined code gets the instruction set.
macro_rules! dispatch {
    (@avx512 vector) => { $crate::simd::avx512::Avx512 };
    (@avx512 tiny) => { $crate::simd::avx2::Avx2<{ cfg!(not(feature = "avx512-model")) }> };
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ty {
            $lanes:ident: $vector:expr,
            scalar: $scalar:expr $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[inline]
        $visibility fn $name($($argument: $type),*) -> $result {
            use $crate::simd::Backend;

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[cfg_attr(
                not(feature = "avx512-model"),
                target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")
            )]
            fn on_avx512($($argument: $type),*) -> $result {
                // SAFETY: this function runs only where its features are present.
                #[allow(unsafe_code)]
                let simd = unsafe { <dispatch!(@avx512 $lanes)>::new() };
                $vector(simd, $($argument),*)
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn on_avx2($($argument: $type),*) -> $result {
                // SAFETY: this function runs only where its features are present.
                #[allow(unsafe_code)]
                let simd = unsafe { $crate::simd::avx2::Avx2::<false>::new() };
                $vector(simd, $($argument),*)
            }

            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            #[inline(never)]
            fn on_neon($($argument: $type),*) -> $result {
                $vector($crate::simd::neon::Neon, $($argument),*)
            }

            #[inline(never)]
            fn on_scalar($($argument: $type),*) -> $result {
                $scalar($($argument),*)
            }

            // Apart, so that the common path saves no registers and needs no jump table.
            #[cold]
            #[inline(never)]
            fn on_other($($argument: $type),*) -> $result {
                if Backend::Scalar.is_chosen() {
                    return on_scalar($($argument),*);
                }
                Backend::current();
                $name($($argument),*)
            }

            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            if Backend::Avx512.is_chosen() {
                // SAFETY: a backend is chosen only if the processor supports it.
                return unsafe { on_avx512($($argument),*) };
            } else if Backend::Avx2.is_chosen() {
                // SAFETY: a backend is chosen only if the processor supports it.
                return unsafe { on_avx2($($argument),*) };
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            if Backend::Neon.is_chosen() {
                return on_neon($($argument),*);
            }
            on_other($($argument),*)
        }
    };
}
pub(crate) use dispatch;
