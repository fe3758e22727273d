//! Hints to the compiler that the oldest supported Rust lacks.

/// Marks a branch as rare, so that the other one gets the registers and the straight path.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}

/// Makes the calling function align its frame, so that the vectors it spills are aligned too.
/// Otherwise one of them straddles two pages in about one process of thirty, at a third of the speed.
#[inline(always)]
pub(crate) fn align_frame() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "an empty value would get no place")] u8);

    if cfg!(target_arch = "x86_64") {
        core::hint::black_box(&mut core::mem::MaybeUninit::<Aligned>::uninit());
    }
}
