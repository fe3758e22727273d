//! Hints to the compiler that the oldest supported Rust lacks.

/// Marks a branch as rare, so that the other one gets the registers and the straight path.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
