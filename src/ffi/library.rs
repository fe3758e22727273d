//! Versions and backends.

use core::ffi::{CStr, c_char, c_int};

use super::arguments::code;
use super::{U8X_ERR_ARGUMENT, U8X_OK};
use crate::Backend;
use crate::base::version::UNICODE_VERSION;

/// The version of the library that is running, such as "1.0.0".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The version of Unicode behind every function, such as "18.0.0".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_unicode_version() -> *const c_char {
    UNICODE_VERSION.as_ptr()
}

/// The instruction set in use: "scalar", "avx2", "avx512" or "neon".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_backend() -> *const c_char {
    Backend::current().c_name().as_ptr()
}

/// Switches the whole process to the named backend, or with "auto" to the
/// fastest, for tests and benchmarks. Results do not depend on the backend.
/// Returns U8X_OK, U8X_ERR_UNSUPPORTED, or U8X_ERR_ARGUMENT for an unknown name.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_use_backend(name: *const c_char) -> c_int {
    if name.is_null() {
        return U8X_ERR_ARGUMENT;
    }
    // SAFETY: the caller passes a NUL-terminated string.
    let name = unsafe { CStr::from_ptr(name) };
    let named = Backend::ALL.iter().copied().find(|backend| backend.c_name() == name);
    match named.or_else(|| (name == c"auto").then(Backend::fastest)) {
        Some(backend) => backend.select().map_or_else(code, |()| U8X_OK),
        None => U8X_ERR_ARGUMENT,
    }
}
