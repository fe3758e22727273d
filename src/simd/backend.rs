//! Which instruction set the kernels run on.

use core::ffi::CStr;
use core::sync::atomic::{AtomicU8, Ordering};

use crate::ErrorKind;

/// An instruction set. All give the same results; the fastest is picked on first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Portable code.
    Scalar = 1,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// x86-64 with AVX-512 VBMI2.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

/// The library's only mutable state. Threads that race to set it store the same value.
static CHOSEN: AtomicU8 = AtomicU8::new(0);

impl Backend {
    /// Every backend, each after those that it outruns.
    pub const ALL: &'static [Self] = &[Self::Scalar, Self::Avx2, Self::Avx512, Self::Neon];

    /// The backend in use.
    pub fn current() -> Self {
        let chosen = CHOSEN.load(Ordering::Relaxed);
        Self::ALL.iter().copied().find(|&backend| backend as u8 == chosen).unwrap_or_else(|| {
            let fastest = Self::fastest();
            CHOSEN.store(fastest as u8, Ordering::Relaxed);
            fastest
        })
    }

    /// Switches the whole process to this backend, for tests and benchmarks.
    pub fn select(self) -> Result<(), ErrorKind> {
        if !self.is_supported() {
            return Err(ErrorKind::Unsupported);
        }
        CHOSEN.store(self as u8, Ordering::Relaxed);
        Ok(())
    }

    /// The best backend for this processor.
    pub fn fastest() -> Self {
        Self::ALL.iter().copied().rfind(|backend| backend.is_supported()).unwrap_or(Self::Scalar)
    }

    /// Whether this processor and its operating system can run the backend.
    pub fn is_supported(self) -> bool {
        match self {
            Self::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::cpuid::has_avx2(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::cpuid::has_avx512(),
            _ => self == Self::Neon && cfg!(all(target_arch = "aarch64", target_endian = "little")),
        }
    }

    pub(crate) fn c_name(self) -> &'static CStr {
        match self {
            Self::Scalar => c"scalar",
            Self::Avx2 => c"avx2",
            Self::Avx512 => c"avx512",
            Self::Neon => c"neon",
        }
    }

    #[inline(always)]
    pub(crate) fn is_chosen(self) -> bool {
        CHOSEN.load(Ordering::Relaxed) == self as u8
    }
}
